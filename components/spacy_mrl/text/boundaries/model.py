"""A small network that decides the doubtful stops and line breaks of Hebrew and Serbian text."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy
import safetensors.numpy
from safetensors import safe_open

from ...characters import Normalised
from ..normalisation import shared_normaliser
from .candidates import find_candidates, is_plain_end, list_features

LANGUAGES = ("he", "sr")
WEIGHTS = Path(__file__).parents[1] / "data" / "boundaries.safetensors"

# A model reads dashes as hyphens and sof pasuq as a colon, but here they differ.
_KEPT = "–—―׃"
_LINE_BREAK = re.compile(r"\r\n?|\v|\x85|\u2028")


class Boundary(NamedTuple):
    """Offsets are in the text as it is written."""

    mark: int
    """Where its punctuation starts."""
    following: int
    """Where the next sentence would."""
    probability: float
    is_line_break: bool
    """Whether a line break alone stands for it."""


class BoundaryModel:
    """One hidden layer over the sum of a candidate's features."""

    def __init__(
        self, features: Sequence[str], hidden: numpy.ndarray, output: numpy.ndarray
    ) -> None:
        self._rows = {feature: row for row, feature in enumerate(features)}
        self._hidden, self._output = hidden.astype("float32"), output.astype("float32")

    def __call__(self, features: Sequence[str]) -> float:
        rows = [row for row in map(self._rows.get, features) if row is not None]
        score = numpy.maximum(self._hidden.take(rows, axis=0).sum(axis=0), 0).dot(self._output)
        return (1 + math.tanh(score / 2)) / 2

    def to_disk(self, path: Path) -> None:
        weights = {"hidden": self._hidden.astype("float16"), "output": self._output}
        features = json.dumps(list(self._rows), ensure_ascii=False, separators=(",", ":"))
        path.write_bytes(safetensors.numpy.save(weights, {"features": features}))

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            features = json.loads(file.metadata()["features"])
            return cls(features, file.get_tensor("hidden"), file.get_tensor("output"))


def normalise(text: str, lang: str) -> Normalised:
    """Text as the tokenizer and this model read it."""
    normalised, offsets = shared_normaliser(lang, _KEPT).align(text)
    return Normalised(_LINE_BREAK.sub(lambda found: "\n".rjust(len(found[0])), normalised), offsets)


def judge_boundaries(normalised: Normalised, lang: str) -> Iterator[Boundary]:
    (text, offsets), sentence_start = normalised, 0
    for at in find_candidates(text, lang):
        if is_plain_end(text, at, lang) or text.count("\n", at.end, at.following) > 1:
            probability = 1.0
        else:
            probability = _load()(list_features(text, at, sentence_start, lang))
        sentence_start = at.following if probability > 0.5 else sentence_start
        is_line_break = at.start == at.end and "\n" in text[at.end : at.following]
        yield Boundary(offsets[at.start], offsets[at.following], probability, is_line_break)


@cache
def _load() -> BoundaryModel:
    return BoundaryModel.from_disk(WEIGHTS)

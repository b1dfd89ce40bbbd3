"""All of a network but its weights: tables from the training data, features, and decoding."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, TypedDict, cast

import numpy

from ..doc.morpheme import Tags
from .engine import Engine
from .samples import Sample, Segments

Table = dict[str, Any]
"""As its own class learns and saves it."""


class Spec(TypedDict, total=False):
    """The labels, rules and sizes that the training data decides, as they are saved."""

    vector_shape: Sequence[int] | None
    standardised: bool
    hashed_rows: int
    characters: str

    entity_labels: list[str]
    first_labels: list[str]
    """Those that it had before it was taught others."""
    adapted_labels: list[str]
    entity_reader: bool
    n_layers: int
    """Of nested entities."""
    gazetteer: Table

    segments: Table
    respelt: Sequence[tuple[str, Sequence[str]]]
    """If no word is ever split, the few signs that are read as others."""
    growth: int
    """The most letters that a token's segments have beyond its own."""
    tags: Table
    lemmas: Table
    names: Table
    lexicon: Table

    forms: list[str]
    tag_parts: list[str]
    relations: list[str]


class Predictor:
    """Training gets its features from the same methods as prediction does."""

    reads_encoder: ClassVar[bool] = True

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    @property
    def labels(self) -> list[str]:
        raise NotImplementedError

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Any]:
        """For each sample, a named tuple of lists."""
        raise NotImplementedError

    def drop_tables(self) -> None:
        """Free the parts of the spec that its own tables were made from. It can't then be saved."""
        self.spec = cast(Spec, {k: v for k, v in self.spec.items() if not isinstance(v, dict)})

    def grow(self, changed: Collection[str]) -> None:
        """Follow the spec, which has gained labels under these keys."""
        raise NotImplementedError

    def run_every_stage(self, engine: Engine) -> None:
        """On made-up words, so that the stages can be traced."""
        self.predict(engine, self._make_up_samples())

    def _make_up_samples(self) -> list[Sample]:
        shape, samples = self.spec["vector_shape"], []
        for words in ("ab", "c", "def"), ("gh", "i"):
            vectors = shape and numpy.zeros((len(words), *shape), numpy.float16)
            segments = Segments([1] * len(words), words, [Tags("", "", "")] * len(words))
            samples.append(Sample(words, vectors, segments))
        return samples

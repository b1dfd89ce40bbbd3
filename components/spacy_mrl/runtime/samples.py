"""What a network is given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy

from ..doc.morpheme import Tags
from .arrays import Array


class Segments(NamedTuple):
    sizes: Sequence[int]
    """How many each word has."""
    forms: Sequence[str]
    tags: Sequence[Tags]


@dataclass(slots=True)
class Sample:
    """One chunk or sentence."""

    words: tuple[str, ...]
    vectors: Array = None
    """The encoder's, if there is one, as (word, layer, width)."""
    segments: Segments | None = None
    """For a network that reads them."""
    gold: Sequence[Any] = ()
    """In training, a value a word."""
    used_labels: Collection[str] | None = None
    """If the gold has entities alone, the labels whose mentions it has. The rest is a guess."""
    lang: str = ""

    @property
    def length(self) -> int:
        return len(self.segments.forms if self.segments else self.words)


def list_words(samples: Sequence[Sample]) -> list[str]:
    return list(chain.from_iterable([sample.words for sample in samples]))


def count_words(samples: Sequence[Sample]) -> list[int]:
    return [len(sample.words) for sample in samples]


def join_vectors(samples: Sequence[Sample]) -> numpy.ndarray | None:
    if samples[0].vectors is None:
        return None
    return numpy.concatenate([sample.vectors for sample in samples], dtype=numpy.float16)

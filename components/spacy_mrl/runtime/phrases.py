"""The features of a taught network's adapter: each word with those beside it."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy
from spacy.lang.lex_attrs import word_shape

from ..characters import fold_case
from .arrays import Array, cut_up, place_rows

N_BUCKETS = 2**14
_MIN_REMEMBERED_LETTERS = 3
"""A shorter word is so common that it is remembered only beside another."""


class Phrases(NamedTuple):
    """A row a word."""

    memory: Array
    """The buckets of the word, and of the two pairs that it is in."""
    is_remembered: Array
    spelling: Array
    """Those of the word, its start, its end, its shape, and the words before and after it."""
    neighbours: Array
    """The rows before and after it, counted from 1. Past an end of its sequence, 0."""


def describe_phrases(words: Sequence[str], lengths: Sequence[int]) -> Phrases:
    memory, spelling = [], []
    for sequence in cut_up(words, lengths):
        pairs = list(pairwise(["", *map(fold_case, sequence), ""]))
        for word, (before, lower), (_, after) in zip(sequence, pairs, pairs[1:], strict=False):
            memory.append(_hash(word, f"{before} {lower}", f"{lower} {after}"))
            spelling.append(_hash(lower, lower[:4], lower[-3:], word_shape(word), before, after))
    is_remembered = [[len(word) >= _MIN_REMEMBERED_LETTERS, True, True] for word in words]
    has_previous, rows = place_rows(numpy.array(lengths))[1] > 0, numpy.arange(len(words))
    return Phrases(
        numpy.array(memory),
        numpy.array(is_remembered, dtype=numpy.float32),
        numpy.array(spelling),
        numpy.column_stack([rows * has_previous, (rows + 2) * numpy.roll(has_previous, -1)]),
    )


def _hash(*features: str) -> list[int]:
    return [
        zlib.crc32(f"{kind}{feature}".encode(errors="replace")) % N_BUCKETS
        for kind, feature in enumerate(features)
    ]

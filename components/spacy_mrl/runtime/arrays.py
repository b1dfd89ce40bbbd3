"""How a batch is laid out: a row a word or segment, with all its sequences end to end."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, count, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy

Array = Any
"""A NumPy array, which becomes a tensor when it is given to a network on torch."""
Value = TypeVar("Value", bound=Hashable)
Row = TypeVar("Row", bound=Sequence[Any] | numpy.ndarray)

_FAR = 3
"""Segments further than this from an end of their token are not told apart."""
N_PLACES = (_FAR + 1) ** 2


class Layout(NamedTuple):
    """How an LSTM reads the rows."""

    lengths: Array
    rows: Array
    """The row at each (step, sequence). Padding has the first."""
    outputs: Array
    """For each (row, direction), its place among the states of (step, direction, sequence)."""


class Owners(NamedTuple):
    """For each segment, its word, and its place from the word's ends."""

    words: Array
    places: Array


def lay_out(lengths: Sequence[int]) -> Layout:
    sizes = numpy.array(lengths)
    sequences, steps = place_rows(sizes)
    rows = numpy.zeros((sizes.max(), len(sizes)), dtype=numpy.int64)
    rows[steps, sequences] = numpy.arange(len(steps))
    forward = 2 * len(sizes) * steps + sequences
    return Layout(sizes.astype(numpy.int32), rows, forward[:, None] + [0, len(sizes)])


def place_rows(sizes: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
    """For each row of sequences that lie end to end, its sequence and its step in that."""
    owners = numpy.arange(len(sizes)).repeat(sizes)
    return owners, numpy.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]


def place_segments(sizes: Sequence[int]) -> Owners:
    """Of words that have this many."""
    counts = numpy.array(sizes)
    words, before = place_rows(counts)
    after = counts[words] - 1 - before
    return Owners(words, numpy.minimum(before, _FAR) * (_FAR + 1) + numpy.minimum(after, _FAR))


def choose_best(scores: numpy.ndarray, sizes: numpy.ndarray) -> list[int]:
    """The place of the best among each word's candidates, whose scores lie end to end."""
    padded = numpy.full((len(sizes), sizes.max()), -numpy.inf, dtype=scores.dtype)
    padded[place_rows(sizes)] = scores
    return padded.argmax(axis=1).tolist()


def number_distinct(values: Sequence[Value]) -> tuple[list[Value], numpy.ndarray]:
    """The distinct values, and the place of each value among them."""
    distinct = list(dict.fromkeys(values))
    places = dict(zip(distinct, count()))
    return distinct, numpy.fromiter(map(places.__getitem__, values), numpy.int64, len(values))


def list_columns(rows: Sequence[tuple[Any, ...]], n_columns: int) -> list[list[Any]]:
    """`zip(*rows)` would make an iterator a row, and so many set the garbage collector off."""
    return [list(map(itemgetter(i), rows)) for i in range(n_columns)]


def cut_up(values: Row, sizes: Iterable[int]) -> list[Row]:
    bounds = pairwise(accumulate(sizes, initial=0))
    return [values[start:end] for start, end in bounds]  # type: ignore[misc]

"""Rows of numbers by their words, in arrays: far less to load and to hold than a dict."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

import numpy
from spacy.strings import hash_string  # type: ignore[attr-defined]

from .arrays import cut_up, place_rows

_DROPPED_BITS = 24
"""Of 64. In a table of a million words, one absent word in a million is then taken for another."""


class Packed(TypedDict):
    """A table as it is saved: the steps from each hash to the next, and the rows' columns."""

    hashes: numpy.ndarray
    columns: numpy.ndarray


class WordTable:
    """It keeps no word, only hashes. A word may have several rows, which keep their order."""

    def __init__(self, packed: Packed) -> None:
        # A last row, past every hash, is where a search for a larger one ends.
        steps = _join_bytes(packed["hashes"])
        self._hashes = numpy.full(len(steps) + 1, 2**62)
        steps.cumsum(out=self._hashes[:-1].view(numpy.uint64))
        self._rows = numpy.pad(_join_bytes(packed["columns"]).T, ((0, 1), (0, 0)))

    @staticmethod
    def pack(rows: Iterable[Sequence[Any]], width: int = 1) -> Packed:
        """Each row is a word, and then `width` numbers that are not negative."""
        listed = list(rows)
        hashes = hash_words([row[0] for row in listed])
        order = hashes.argsort(kind="stable")
        columns = numpy.array([row[1:] for row in listed], dtype=int).reshape(-1, width)[order].T
        return {
            "hashes": _split_bytes(numpy.diff(hashes[order], prepend=0)),
            "columns": _split_bytes(columns),
        }

    def find(self, words: Sequence[str] | numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
        """All the rows of these words or hashes: each one's place among them, and its numbers."""
        hashes = words if isinstance(words, numpy.ndarray) else hash_words(words)
        firsts = self._hashes.searchsorted(hashes)
        owners, steps = place_rows(self._hashes.searchsorted(hashes, "right") - firsts)
        return owners, self._rows[firsts[owners] + steps].astype(numpy.int64)

    def get(self, words: Sequence[str] | numpy.ndarray) -> numpy.ndarray:
        """Where no word has several rows: a row a word, of zeros if it has none."""
        hashes = words if isinstance(words, numpy.ndarray) else hash_words(words)
        places = self._hashes.searchsorted(hashes)
        return self._rows[places].astype(numpy.int64) * (self._hashes[places] == hashes)[:, None]

    def group(self, words: Sequence[str], size: int = 1) -> list[tuple[tuple[int, ...], ...]]:
        """The rows of each word, or of each run of so many words."""
        owners, rows = self.find(words)
        sizes = numpy.bincount(owners // size, minlength=len(words) // size)
        return cut_up(tuple(zip(*rows.T.tolist(), strict=True)), sizes.tolist())


def hash_words(words: Sequence[str]) -> numpy.ndarray:
    hashes = numpy.fromiter(map(hash_string, words), numpy.uint64, len(words))
    return (hashes >> _DROPPED_BITS).view(numpy.int64)


def _split_bytes(numbers: numpy.ndarray) -> numpy.ndarray:
    """All the lowest bytes, then the next, and so on: in that order they compress well."""
    n_bytes = max(1, -(-int(numbers.max(initial=0)).bit_length() // 8))
    return numpy.array([numbers >> 8 * i & 255 for i in range(n_bytes)], dtype=numpy.uint8)


def _join_bytes(planes: numpy.ndarray) -> numpy.ndarray:
    numbers = planes[-1].astype(numpy.min_scalar_type(256 ** len(planes) - 1))
    for plane in planes[-2::-1]:
        numbers <<= 8
        numbers |= plane
    return numbers

"""What a network is told of how a word is spelt."""

import struct
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy

from ..characters import fold_case
from ..word_caches import word_cache
from .arrays import Array, number_distinct

N_HASHED_ROWS = 16384
REACH = 2
"""How many letters the convolution reads on either side of each."""
CATEGORIES = ("Lu", "Ll", "L", "M", "N", "P", "S", "")
PADDING, _BOUNDARY = 0, 1

_EDGE = 8
"""How many letters are read from each end of a word. An encoder reads all of it."""
_MIN_CHAR_COUNT = 3
_pack = struct.Struct("=ii").pack
_WORD_EDGE, _GAP = _pack(PADDING, _BOUNDARY), _pack(PADDING, PADDING) * REACH
_WORD_END = _WORD_EDGE + _GAP


class Letters(NamedTuple):
    """Those of the distinct words in one row, with enough padding to keep the words apart."""

    characters: Array
    categories: Array
    windows: Array
    """For each letter, the places of those around it."""
    of_words: Array
    """For each word, the numbers of its windows. The last one pads."""


class Alphabet:
    """A rare character is known by its Unicode category alone."""

    def __init__(self, characters: str) -> None:
        self._ids = {char: i for i, char in enumerate(characters, 1)}
        self._codes: dict[str, bytes] = {}

    @staticmethod
    def learn(words: Iterable[str]) -> str:
        counts = Counter(char for word in words for char in fold_case(word))
        return "".join(sorted(char for char, n in counts.items() if n >= _MIN_CHAR_COUNT))

    def spell(self, words: Sequence[str]) -> Letters:
        distinct, rows = number_distinct(words)
        packed = b"".join([_GAP, *map(self._spell, distinct)])
        characters, categories = numpy.frombuffer(packed, numpy.int32).reshape(-1, 2).T.copy()
        windows = numpy.flatnonzero(categories)[:, None] + numpy.arange(-REACH, REACH + 1)
        sizes = numpy.minimum(list(map(len, distinct)), 2 * _EDGE)[:, None] + 2
        steps = numpy.minimum(numpy.arange(sizes.max()), sizes - 1)
        return Letters(
            characters, categories, windows, (sizes.cumsum(axis=0) - sizes + steps)[rows]
        )

    def _spell(self, word: str) -> bytes:
        """Two numbers a letter, between the word's edges and before a gap."""
        letters = word if len(word) <= 2 * _EDGE else word[:_EDGE] + word[-_EDGE:]
        codes = self._codes
        return b"".join([_WORD_EDGE, *[codes.get(c) or self._code(c) for c in letters], _WORD_END])

    def _code(self, char: str) -> bytes:
        category = unicodedata.category(char)
        number = next(i for i, name in enumerate(CATEGORIES, 2) if category.startswith(name))
        self._codes[char] = _pack(self._ids.get(fold_case(char), PADDING), number)
        return self._codes[char]


def hash_parts(words: Sequence[str], n_rows: int = N_HASHED_ROWS) -> numpy.ndarray:
    """For a network with no encoder: rows of its embeddings, as two groups of four a word."""
    hashes = numpy.frombuffer(b"".join(map(_hash_parts, words)), dtype=numpy.uint32)
    return (hashes % n_rows).astype(numpy.int64).reshape(-1, 2, 4)


@word_cache
def _hash_parts(word: str) -> bytes:
    """What is left as each of its first letters is taken off, and then its ends."""
    word = fold_case(word)
    parts = [word, word[1:], word[2:], word[3:], f"<{word[:2]}", f"<{word[:3]}"]
    parts += f"{word[-2:]}>", f"{word[-3:]}>"
    return struct.pack("=8I", *[zlib.crc32(part.encode(errors="replace")) for part in parts])

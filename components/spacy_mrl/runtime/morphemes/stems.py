"""What is known of the stems that a word's splits leave: most are no words at all."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from operator import itemgetter
from typing import Any

import numpy

from ...characters import fold_case
from ...word_caches import word_cache
from ..word_table import Packed, WordTable
from .counts import word_evidence
from .edit_scripts import Forms

N_BUCKETS = 4096
"""How many embeddings the first and last letters of all stems share."""
_EDGE = 3
N_EDGES = 2 * _EDGE
_MIN_STEM = 3
_RELATIVES = [
    ("start", slice(None)),
    ("start", slice(-1)),
    ("start", slice(-2)),
    ("end", slice(1, None)),
]
"""What a form shares with its other inflections: itself, less a letter or two."""


def list_relatives(stem: str) -> list[Hashable]:
    return [(side, stem[cut]) if len(stem[cut]) >= _MIN_STEM else None for side, cut in _RELATIVES]


class Relatives:
    """The treebank's counts of them."""

    def __init__(self, packed: dict[str, Packed]) -> None:
        self._counts = {side: WordTable(own) for side, own in packed.items()}

    @staticmethod
    def pack(entries: Sequence[Sequence[Any]]) -> dict[str, Packed]:
        stems, counts = Counter[str](), {side: Counter[str]() for side, _ in _RELATIVES}
        for _, forms, count in entries:
            for form in forms:
                stems[fold_case(form).strip("_")] += count
        for side, cut in [*_RELATIVES, ("end", slice(None))]:
            for stem, count in stems.items():
                if len(stem[cut]) >= _MIN_STEM:
                    counts[side][stem[cut]] += count
        return {side: WordTable.pack(own.items()) for side, own in counts.items()}

    def count(self, stems: Sequence[str]) -> numpy.ndarray:
        """The count of each of `list_relatives`, as a row a stem."""
        parts = ((side, list(map(itemgetter(cut), stems))) for side, cut in _RELATIVES)
        return numpy.hstack([self._counts[side].get(own) for side, own in parts])


def split_evidence(word: str, forms: Forms) -> Iterator[Hashable]:
    """The counts that one occurrence of a split adds to, those of its forms' relatives too."""
    yield from word_evidence(word, forms)
    for bare in (fold_case(form).strip("_") for form in forms):
        yield "end", bare
        yield from filter(None, list_relatives(bare))


def find_buckets(stems: Sequence[str]) -> numpy.ndarray:
    """For each stem, those of its first one, two and three letters, and of its last."""
    packed = b"".join([_start_hashes(stem[:_EDGE]) + _end_hashes(stem[-_EDGE:]) for stem in stems])
    return numpy.frombuffer(packed, dtype=">u4").reshape(len(stems), -1) % N_BUCKETS


@word_cache
def _start_hashes(letters: str) -> bytes:
    return b"".join([_hash(f"<{letters[:size]}") for size in range(1, _EDGE + 1)])


@word_cache
def _end_hashes(letters: str) -> bytes:
    return b"".join([_hash(f"{letters[-size:]}>") for size in range(1, _EDGE + 1)])


def _hash(edge: str) -> bytes:
    return zlib.crc32(edge.encode(errors="replace")).to_bytes(4)

"""What is known of the stems that a word's splits leave: most are no words at all."""

import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter

import numpy

from ...characters import fold_case
from ...word_caches import word_cache
from .edit_scripts import Forms
from .lexicon import Lexicon, word_evidence

N_BUCKETS = 4096
"""How many embeddings the first and last letters of all stems share."""
_EDGE = 3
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
    """The lexicon's counts of them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._counts: dict[str, dict[str, int]] = {side: defaultdict(int) for side, _ in _RELATIVES}
        for side, cut in [*_RELATIVES, ("end", slice(None))]:
            counts = self._counts[side]
            for form, count in lexicon.forms.items():
                if len(part := form[cut]) >= _MIN_STEM:
                    counts[part] += count

    def count(self, stems: Sequence[str]) -> numpy.ndarray:
        """The count of each of `list_relatives`, as a row a stem."""
        columns = (
            map(self._counts[side].get, map(itemgetter(cut), stems), repeat(0))
            for side, cut in _RELATIVES
        )
        return numpy.column_stack([numpy.fromiter(column, int, len(stems)) for column in columns])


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

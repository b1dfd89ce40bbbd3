"""Layers that the trainable networks share. They take and give one row a word, unpadded."""

import struct
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, count, pairwise
from typing import TypeVar

import numpy
import torch
from torch import Tensor, nn

from ...characters import fold_case
from ...word_caches import Recent
from .preparing import PreparingLayer

Value = TypeVar("Value", bound=Hashable)

_EDGE = 8
"""How many letters are read from each end of a word. The encoder reads all of it."""
_REACH = 2
"""How many letters the convolution reads on either side of each."""
_CHAR_WIDTH = 32
_MIN_CHAR_COUNT = 3
_PADDING, _BOUNDARY = 0, 1
_pack = struct.Struct("=ii").pack
_WORD_EDGE, _GAP = _pack(_PADDING, _BOUNDARY), _pack(_PADDING, _PADDING) * _REACH
_WORD_END = _WORD_EDGE + _GAP
_CATEGORIES = ("Lu", "Ll", "L", "M", "N", "P", "S", "")
_FAR = 3
"""Segments further than this from an end of their token are not told apart."""
N_PLACES = (_FAR + 1) ** 2
PLACE_WIDTH = 32


class SpellingEncoder(PreparingLayer):
    """A character CNN. A rare character is known by its Unicode category alone."""

    def __init__(self, characters: str, width: int) -> None:
        super().__init__()
        self._ids = {char: i for i, char in enumerate(characters, 1)}
        self.characters = nn.Embedding(len(characters) + 1, _CHAR_WIDTH, padding_idx=_PADDING)
        self.categories = nn.Embedding(len(_CATEGORIES) + 2, _CHAR_WIDTH, padding_idx=_PADDING)
        self.convolution = nn.Conv1d(_CHAR_WIDTH, width, kernel_size=2 * _REACH + 1)
        self._codes: dict[str, bytes] = {}

    @staticmethod
    def learn(words: Iterable[str]) -> str:
        counts = Counter(char for word in words for char in fold_case(word))
        return "".join(sorted(char for char, n in counts.items() if n >= _MIN_CHAR_COUNT))

    def forward(self, words: Sequence[str]) -> Tensor:
        table = self.characters.weight
        if self.is_predicting_on_cpu(table):
            packed = self.prepared(Recent[str, bytes]).get(words, self._read_as_bytes)
            return torch.frombuffer(bytearray().join(packed), dtype=table.dtype).view(
                len(words), -1
            )
        distinct, rows = number_distinct(words)
        return self._read(distinct).index_select(0, torch.from_numpy(rows).to(table.device))

    def _read_as_bytes(self, distinct: Sequence[str]) -> list[bytes]:
        return [row.tobytes() for row in self._read(distinct).numpy()]

    def _read(self, distinct: Sequence[str]) -> Tensor:
        """The words are read in one row, with enough padding to keep them apart."""
        spelt = list(map(self._spell, distinct))
        device = self.characters.weight.device
        codes = numpy.frombuffer(b"".join([_GAP, *spelt]), dtype=numpy.int32).reshape(-1, 2)
        characters, categories = torch.tensor(codes, device=device).unbind(dim=1)
        embedded = self.characters(characters) + self.categories(categories)
        centres = torch.from_numpy(numpy.flatnonzero(codes[:, 1])).to(device)
        places = centres[:, None] + torch.arange(-_REACH, _REACH + 1, device=device)
        windows = embedded.index_select(0, places.flatten()).view(len(centres), -1)
        kernel = self.convolution.weight.mT.flatten(1)
        features = nn.functional.linear(windows, kernel, self.convolution.bias)
        sizes = numpy.array([min(len(word), 2 * _EDGE) + 2 for word in distinct])
        pooled = nn.functional.embedding_bag(
            torch.arange(len(centres), device=device),
            features,
            torch.from_numpy(sizes.cumsum() - sizes).to(device),
            mode="max",
        )
        return pooled.relu()

    def _spell(self, word: str) -> bytes:
        """Two numbers a letter, between the word's edges and before a gap."""
        letters = word if len(word) <= 2 * _EDGE else word[:_EDGE] + word[-_EDGE:]
        codes = self._codes
        return b"".join([_WORD_EDGE, *[codes.get(c) or self._code(c) for c in letters], _WORD_END])

    def _code(self, char: str) -> bytes:
        category = unicodedata.category(char)
        number = next(i for i, name in enumerate(_CATEGORIES, 2) if category.startswith(name))
        self._codes[char] = _pack(self._ids.get(fold_case(char), _PADDING), number)
        return self._codes[char]


class Gelu(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        # Given contiguous rows, torch has oneDNN compile a kernel for each new shape.
        return nn.functional.gelu(rows.mT).mT


def number_distinct(values: Sequence[Value]) -> tuple[list[Value], numpy.ndarray]:
    """The distinct values, and the place of each value among them."""
    distinct = list(dict.fromkeys(values))
    places = dict(zip(distinct, count()))
    return distinct, numpy.fromiter(map(places.__getitem__, values), numpy.int64, len(values))


def cut_up(values: tuple[Value, ...], sizes: Iterable[int]) -> list[tuple[Value, ...]]:
    return [values[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def pad_scores(scores: Tensor, sizes: Tensor) -> Tensor:
    """The candidates of all words as a row a word, with -inf past a word's last."""
    present = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
    return scores.new_full(present.shape, -torch.inf).masked_scatter(present, scores)


def place_rows(sizes: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
    """For each row of sequences that lie end to end, its sequence and its step in that."""
    owners = numpy.arange(len(sizes)).repeat(sizes)
    return owners, numpy.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]


def place_segments(sizes: Sequence[int], device: torch.device) -> tuple[Tensor, Tensor]:
    """For each segment of words with this many, its word, and its place from the word's ends."""
    counts = numpy.array(sizes)
    owners, before = place_rows(counts)
    after = counts[owners] - 1 - before
    places = numpy.minimum(before, _FAR) * (_FAR + 1) + numpy.minimum(after, _FAR)
    return torch.from_numpy(owners).to(device), torch.from_numpy(places).to(device)

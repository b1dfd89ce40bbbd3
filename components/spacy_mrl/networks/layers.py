"""Layers that the trainable networks share. They take and give one row a word, unpadded."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from ..characters import fold_case

Value = TypeVar("Value", bound=Hashable)

_EDGE = 8
"""How many letters are read from each end of a word. The encoder reads all of it."""
_SHORT = 5
_MAX_PACKED_STEPS = 16
_CHAR_WIDTH = 32
_MIN_CHAR_COUNT = 3
_PADDING, _BOUNDARY = 0, 1
_CATEGORIES = ("Lu", "Ll", "L", "M", "N", "P", "S", "")
_FAR = 3
"""Segments further than this from an end of their token are not told apart."""
N_PLACES = (_FAR + 1) ** 2
PLACE_WIDTH = 32


class SpellingEncoder(nn.Module):
    """A character CNN. A rare character is known by its Unicode category alone."""

    def __init__(self, characters: str, width: int) -> None:
        super().__init__()
        self._ids = {char: i for i, char in enumerate(characters, 1)}
        self.characters = nn.Embedding(len(characters) + 1, _CHAR_WIDTH, padding_idx=_PADDING)
        self.categories = nn.Embedding(len(_CATEGORIES) + 2, _CHAR_WIDTH, padding_idx=_PADDING)
        self.convolution = nn.Conv1d(_CHAR_WIDTH, width, kernel_size=5, padding=2)
        self._codes: dict[str, tuple[int, int]] = {}

    @staticmethod
    def learn(words: Iterable[str]) -> str:
        counts = Counter(char for word in words for char in fold_case(word))
        return "".join(sorted(char for char, count in counts.items() if count >= _MIN_CHAR_COUNT))

    def forward(self, words: Sequence[str]) -> Tensor:
        # Most words are short, and reading them apart from the others halves the padding.
        distinct = sorted(dict.fromkeys(words), key=len)
        n_short = sum(len(word) <= _SHORT for word in distinct)
        groups = filter(None, [distinct[:n_short], distinct[n_short:]])
        pooled = torch.cat(list(map(self._pool, groups)))
        rows = {word: row for row, word in enumerate(distinct)}
        return pooled.relu()[torch.tensor([rows[word] for word in words], device=pooled.device)]

    def _pool(self, words: Sequence[str]) -> Tensor:
        length = min(max(map(len, words)), 2 * _EDGE) + 2
        codes = numpy.zeros((len(words), length, 2), dtype=numpy.int64)
        for row, word in enumerate(words):
            letters = word if len(word) <= 2 * _EDGE else word[:_EDGE] + word[-_EDGE:]
            edge = (_PADDING, _BOUNDARY)
            codes[row, : len(letters) + 2] = [edge, *map(self._code, letters), edge]
        device = self.characters.weight.device
        characters, categories = torch.from_numpy(codes).to(device).unbind(dim=2)
        embedded = self.characters(characters) + self.categories(categories)
        features = self.convolution(embedded.transpose(1, 2))
        return features.masked_fill((categories == _PADDING)[:, None], -torch.inf).max(dim=2).values

    def _code(self, char: str) -> tuple[int, int]:
        if char not in self._codes:
            category = unicodedata.category(char)
            number = next(i for i, name in enumerate(_CATEGORIES, 2) if category.startswith(name))
            self._codes[char] = (self._ids.get(fold_case(char), _PADDING), number)
        return self._codes[char]


class BiLstm(nn.Module):
    """Reads the sequences that lie end to end in its input. Each direction has `width` units."""

    def __init__(self, n_inputs: int, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(n_inputs, width, bidirectional=True)
        self.dropout = nn.Dropout()

    def forward(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        # On a CPU, the gradient of packed sequences takes time by the square of their length.
        is_slow = self.training and rows.is_cpu and max(lengths) > _MAX_PACKED_STEPS
        read = self._read_padded if is_slow else self._read_packed
        return self.dropout(read(rows, torch.tensor(lengths)))

    def _read_packed(self, rows: Tensor, sizes: Tensor) -> Tensor:
        # Packing the row numbers gives the order to read in, with no padded copy of the rows.
        numbers = torch.arange(int(sizes.max()))[:, None] + (sizes.cumsum(dim=0) - sizes)
        packed = pack_padded_sequence(numbers.to(rows.device), sizes, enforce_sorted=False)
        output, _ = self.lstm(packed._replace(data=rows[packed.data]))
        return output.data[packed.data.argsort()]

    def _read_padded(self, rows: Tensor, sizes: Tensor) -> Tensor:
        """One direction at a time, so that each meets the padding last."""
        steps, ends = torch.arange(int(sizes.max()))[:, None], sizes.cumsum(dim=0)
        is_real = steps < sizes
        places = is_real.flatten().nonzero().squeeze(1)
        start = [rows.new_zeros(1, len(sizes), self.lstm.hidden_size)] * 2
        outputs = []
        orders = ends - sizes + steps, ends - 1 - steps
        for numbers, weights in zip(orders, self.lstm.all_weights, strict=True):
            inputs = rows.index_select(0, (numbers * is_real).flatten()).unflatten(0, numbers.shape)
            # With biases, one layer, no dropout, training, one direction, steps first.
            output, *_ = torch.lstm(inputs, start, (*weights,), True, 1, 0.0, True, False, False)
            outputs.append(output.flatten(0, 1).index_select(0, places[numbers[is_real].argsort()]))
        return torch.cat(outputs, dim=1)


def number_distinct(values: Iterable[Value]) -> tuple[list[Value], numpy.ndarray]:
    """The distinct values, and the place of each value among them."""
    places: dict[Value, int] = {}
    rows = [places.setdefault(value, len(places)) for value in values]
    return list(places), numpy.array(rows, dtype=numpy.int64)


def pad_scores(scores: Tensor, sizes: Tensor) -> Tensor:
    """The candidates of all words as a row a word, with -inf past a word's last."""
    present = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
    return scores.new_full(present.shape, -torch.inf).masked_scatter(present, scores)


def place_segments(sizes: Sequence[int], device: torch.device) -> tuple[Tensor, Tensor]:
    """For each segment of words with this many, its word, and its place from the word's ends."""
    counts = numpy.array(sizes)
    owners = numpy.arange(len(counts)).repeat(counts)
    after = counts.cumsum()[owners] - 1 - numpy.arange(len(owners))
    places = (counts[owners] - 1 - after).clip(max=_FAR) * (_FAR + 1) + after.clip(max=_FAR)
    return torch.from_numpy(owners).to(device), torch.from_numpy(places).to(device)

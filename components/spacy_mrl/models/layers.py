"""Layers that the trainable networks share. They take and give one row a word, unpadded."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from ..doc.offsets import fold_case
from .network import Sample

_EDGE = 8
"""How many letters are read from each end of a word. The encoder reads all of it."""
_SHORT = 5
_MAX_PACKED_STEPS = 16
_CHAR_WIDTH = 32
_MIN_CHAR_COUNT = 3
_PADDING, _BOUNDARY = 0, 1
_CATEGORIES = ("Lu", "Ll", "L", "M", "N", "P", "S", "")
_MIN_DEVIATION = 0.02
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


def pad_scores(scores: Tensor, sizes: Tensor) -> Tensor:
    """The candidates of all words as a row a word, with -inf past a word's last."""
    present = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
    return scores.new_full(present.shape, -torch.inf).masked_scatter(present, scores)


def place_segments(sizes: Sequence[int], device: torch.device) -> tuple[Tensor, Tensor]:
    """For each segment of words with this many, its word, and its place from the word's ends."""
    rows = [
        (owner, min(i, _FAR) * (_FAR + 1) + min(size - 1 - i, _FAR))
        for owner, size in enumerate(sizes)
        for i in range(size)
    ]
    owners, places = torch.tensor(rows, device=device).T
    return owners, places


class Standardiser(nn.Module):
    """Gives each of the encoder's dimensions mean 0 and variance 1 on the training data.

    A few dimensions are huge and nearly constant, above all in XLM-R. Unscaled, they drown the
    others, and dropout turns them into noise.
    """

    mean: Tensor
    deviation: Tensor

    def __init__(self, shape: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(*shape))
        self.register_buffer("deviation", torch.ones(*shape))

    def fit(self, vectors: Tensor) -> None:
        deviation, mean = torch.std_mean(vectors.to(self.mean), dim=0, correction=0)
        self.mean, self.deviation = mean, deviation.clamp(min=_MIN_DEVIATION)

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean) / self.deviation


def fit_standardisers(network: nn.Module, vectors: Tensor) -> None:
    for module in network.modules():
        if isinstance(module, Standardiser):
            module.fit(vectors)


class LayerMix(nn.Module):
    """A learnt mix of the encoder's layers, made narrower."""

    def __init__(self, spec: dict[str, Any], width: int) -> None:
        super().__init__()
        n_layers, encoder_width = spec["vector_shape"]
        self.standardise = Standardiser(spec["vector_shape"]) if spec.get("standardised") else None
        self.mix = nn.Parameter(torch.full((n_layers, encoder_width), 1 / n_layers))
        self.project = nn.Sequential(nn.Dropout(), nn.Linear(encoder_width, width), nn.GELU())

    def forward(self, samples: Sequence[Sample]) -> Any:
        vectors = torch.cat([sample.vectors for sample in samples]).to(self.mix)
        if self.standardise:
            vectors = self.standardise(vectors)
        return self.project((vectors * self.mix).sum(dim=1))


class TokenReader(LayerMix):
    """The mix of layers, the spelling and any features of each word, under a BiLSTM."""

    def __init__(
        self, spec: dict[str, Any], width: int, spelling_width: int, n_features: int = 0
    ) -> None:
        super().__init__(spec, 2 * width)
        self.features = nn.Linear(n_features, 2 * width) if n_features else None
        self.spelling = SpellingEncoder(spec["characters"], spelling_width)
        self.dropout = nn.Dropout()
        self.context = BiLstm(2 * width + spelling_width, width)
        self.n_outputs = 2 * width

    def forward(
        self, samples: Sequence[Sample], features: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Each word's state in context, and its spelling."""
        encoded = super().forward(samples)
        if self.features and features is not None:
            encoded = encoded + self.features(features.to(encoded))
        spelling = self.spelling([word for sample in samples for word in sample.words])
        inputs = self.dropout(torch.cat([encoded, spelling], dim=1))
        context = self.context(inputs, [len(sample.words) for sample in samples])
        return context + inputs[:, : self.n_outputs], inputs[:, self.n_outputs :]

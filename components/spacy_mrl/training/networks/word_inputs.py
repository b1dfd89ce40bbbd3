"""What a network knows of each word: an encoder's vectors or, with none, its own embeddings."""

import torch
from torch import Tensor, nn

from ...runtime.arrays import Layout
from ...runtime.predictor import Spec
from ...runtime.words import N_HASHED_ROWS
from .layers import Gelu, SpellingEncoder
from .lstm import BiLstm
from .standardiser import Standardiser

_ROW_WIDTH = 32
_PART_DROPOUT = 0.2


class HashedWords(nn.Module):
    """Embeds a word by the sum of each group of its parts."""

    def __init__(self, n_rows: int) -> None:
        super().__init__()
        self.rows = nn.Embedding(n_rows, _ROW_WIDTH)
        nn.init.normal_(self.rows.weight, std=0.1)

    def forward(self, parts: Tensor) -> Tensor:
        rows = self.rows(parts)
        if self.training:
            rows = rows * nn.functional.dropout(torch.ones_like(rows[..., :1]), _PART_DROPOUT)
        return rows.sum(dim=2).flatten(1)


class WordInput(nn.Module):
    """A learnt mix of the encoder's layers, or else embeddings, made `width` wide."""

    def __init__(self, spec: Spec, width: int) -> None:
        super().__init__()
        shape = spec["vector_shape"]
        self.hashed = None if shape else HashedWords(spec.get("hashed_rows", N_HASHED_ROWS))
        self.standardise = (
            Standardiser(shape) if shape and spec.get("standardised") else nn.Identity()
        )
        if shape:
            self.mix = nn.Parameter(torch.full(tuple(shape), 1 / shape[0]))
        n_inputs = shape[1] if shape else 2 * _ROW_WIDTH
        self.project = nn.Sequential(nn.Dropout(), nn.Linear(n_inputs, width), Gelu())

    def forward(self, vectors: Tensor | None, parts: Tensor | None = None) -> Tensor:
        if self.hashed:
            return self.project(self.hashed(parts))
        assert vectors is not None
        return self.project((self.standardise(vectors.float()) * self.mix).sum(dim=1))


class TokenReader(WordInput):
    """The input, the spelling and any features of each word, under a BiLSTM."""

    def __init__(self, spec: Spec, width: int, spelling_width: int, n_features: int = 0) -> None:
        super().__init__(spec, 2 * width)
        self.features = nn.Linear(n_features, 2 * width) if n_features else None
        self.spelling = SpellingEncoder(spec["characters"], spelling_width)
        self.dropout = nn.Dropout()
        self.context = BiLstm(2 * width + spelling_width, width)
        self.n_outputs = 2 * width

    def read(self, words: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
        """From each word's input beside its spelling, its state in context and its spelling."""
        inputs = self.dropout(words)
        context = self.context(inputs, layout)
        return context + inputs[:, : self.n_outputs], inputs[:, self.n_outputs :]

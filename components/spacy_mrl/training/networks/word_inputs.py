"""What a network knows of each word: an encoder's vectors or, with none, its own embeddings."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy
import torch
from torch import Tensor, nn

from ...characters import fold_case
from ...word_caches import word_cache
from .layers import Gelu, SpellingEncoder
from .lstm import BiLstm
from .network import Sample
from .standardiser import Standardiser

_N_ROWS = 16384
_ROW_WIDTH = 32
_PART_DROPOUT = 0.2


class HashedWords(nn.Module):
    """Embeds a word by its ends, and by what is left as each of its first letters is taken off."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = nn.Embedding(_N_ROWS, _ROW_WIDTH)
        nn.init.normal_(self.rows.weight, std=0.1)

    def forward(self, words: Sequence[str]) -> Tensor:
        hashes = numpy.frombuffer(b"".join(map(_hash_parts, words)), dtype=numpy.uint32)
        table = self.rows.weight
        ids = torch.from_numpy((hashes % _N_ROWS).astype(numpy.int64)).to(table.device).view(-1, 4)
        kept = None
        if self.training:
            kept = (torch.rand(ids.shape, device=ids.device) > _PART_DROPOUT) / (1 - _PART_DROPOUT)
        sums = nn.functional.embedding_bag(ids, table, mode="sum", per_sample_weights=kept)
        return sums.view(len(words), -1)


@word_cache
def _hash_parts(word: str) -> bytes:
    """Two groups of four, each of which is summed."""
    word = fold_case(word)
    parts = [word, word[1:], word[2:], word[3:], f"<{word[:2]}", f"<{word[:3]}"]
    parts += f"{word[-2:]}>", f"{word[-3:]}>"
    return struct.pack("=8I", *[zlib.crc32(part.encode(errors="replace")) for part in parts])


class WordInput(nn.Module):
    """A learnt mix of the encoder's layers, or else embeddings, made `width` wide."""

    def __init__(self, spec: dict[str, Any], width: int) -> None:
        super().__init__()
        shape = spec["vector_shape"]
        self.hashed = None if shape else HashedWords()
        self.standardise = Standardiser(shape) if spec.get("standardised") else None
        if shape:
            self.mix = nn.Parameter(torch.full(tuple(shape), 1 / shape[0]))
        n_inputs = shape[1] if shape else 2 * _ROW_WIDTH
        self.project = nn.Sequential(nn.Dropout(), nn.Linear(n_inputs, width), Gelu())

    def forward(self, samples: Sequence[Sample]) -> Any:
        if self.hashed:
            return self.project(self.hashed([word for s in samples for word in s.words]))
        vectors = torch.cat([sample.vectors for sample in samples]).to(self.mix)
        if self.standardise:
            vectors = self.standardise(vectors)
        weighted = vectors * self.mix if torch.is_grad_enabled() else vectors.mul_(self.mix)
        return self.project(weighted.sum(dim=1))


class TokenReader(WordInput):
    """The input, the spelling and any features of each word, under a BiLSTM."""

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

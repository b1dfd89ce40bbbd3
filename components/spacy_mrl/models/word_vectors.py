"""One vector a word from each of several layers of a transformer."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch

from .checkpoint import Checkpoint


def choose_layers(checkpoint: Checkpoint, depths: Sequence[float]) -> list[int]:
    """Layer numbers for shares of the depth, so that one setting suits any encoder."""
    n_layers = checkpoint.network.config.num_hidden_layers
    return sorted({round(depth * n_layers) for depth in depths})


def encode_words(
    checkpoint: Checkpoint, passages: Sequence[Sequence[str]], layers: Sequence[int], window: int
) -> list[numpy.ndarray]:
    """For each passage, a (words, layers, width) array: the mean of each word's pieces."""

    def select(output: Any) -> torch.Tensor:
        return torch.stack([output.hidden_states[layer] for layer in layers], dim=2)

    pieces = checkpoint.word_pieces(passages)
    sequences = [[piece for word in passage for piece in word] for passage in pieces]
    owners = [torch.tensor([i for i, word in enumerate(p) for _ in word]) for p in pieces]
    width = checkpoint.network.config.hidden_size
    sums = [torch.zeros(len(passage), len(layers), width) for passage in passages]
    for i, first, rows in checkpoint.read_pieces(
        sequences, select, window=window, output_hidden_states=True
    ):
        sums[i].index_add_(0, owners[i][first : first + len(rows)], rows)
    # Normalising makes a sum as good as a mean, puts all layers on one scale, and keeps the values
    # in the range of half precision. They are always rounded, so a cache changes no result.
    return [torch.nn.functional.layer_norm(total, (width,)).half().numpy() for total in sums]

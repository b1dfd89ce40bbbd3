"""One vector a word from each of several layers of a transformer."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ...errors import MrlError
from .checkpoint import BatchReader, Checkpoint, Sequences
from .onnx.runtime import Runtime
from .onnx.stack import whole_depth


def choose_layers(checkpoint: Checkpoint, depths: Sequence[float]) -> list[int]:
    """Layer numbers for shares of the depth, so that one setting suits any encoder."""
    n_layers, n_kept = whole_depth(checkpoint.config), checkpoint.config.num_hidden_layers
    layers = sorted({round(depth * n_layers) for depth in depths})
    if layers[-1] > n_kept:
        raise MrlError(
            f"The depths {list(depths)} read layer {layers[-1]}, but this encoder was saved with "
            f"the lowest {n_kept} of its {n_layers}. Read lower ones, or name the whole model."
        )
    return layers


def read_layers(
    checkpoint: Checkpoint, layers: Sequence[int], batch: Sequences, *, learn: bool = False
) -> Tensor:
    """A batch's states, as (sequence, wordpiece, layer, width)."""
    states = checkpoint.run(batch, learn=learn, output_hidden_states=True).hidden_states
    return torch.stack([states[layer] for layer in layers], dim=2)


def pool_words(
    checkpoint: Checkpoint,
    chunks: Sequence[Sequence[str]],
    read: BatchReader | Runtime,
    window: int,
) -> list[Tensor]:
    """For each chunk, a (words, layers, width) tensor: the mean of each word's wordpieces."""
    wordpieces = checkpoint.split_words(chunks)
    sequences = [[wordpiece for word in chunk for wordpiece in word] for chunk in wordpieces]
    owners = [torch.tensor([i for i, word in enumerate(p) for _ in word]) for p in wordpieces]
    sums: dict[int, Tensor] = {}
    for i, first, rows in checkpoint.read_wordpieces(sequences, read, window=window):
        if i not in sums:
            sums[i] = rows.new_zeros(len(chunks[i]), *rows.shape[1:])
        sums[i].index_add_(0, owners[i][first : first + len(rows)], rows)
    # Normalising makes a sum as good as a mean, puts all layers on one scale, and keeps the values
    # in the range of half precision.
    return [torch.nn.functional.layer_norm(sums[i], sums[i].shape[-1:]) for i in range(len(sums))]

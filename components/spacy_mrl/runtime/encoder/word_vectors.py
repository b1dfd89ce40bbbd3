"""One vector a word from each of several layers of a transformer."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy

from ...errors import MrlError
from ..chunks import Chunk

if TYPE_CHECKING:
    from .checkpoint import Checkpoint, Reader

_EPSILON = 1e-5


def whole_depth(config: Any) -> int:
    """With any layers that were dropped."""
    return getattr(config, "whole_depth", None) or config.num_hidden_layers


def choose_layers(config: Any, depths: Sequence[float]) -> list[int]:
    """Layer numbers for shares of the depth, so that one setting suits any encoder."""
    n_layers, n_kept = whole_depth(config), config.num_hidden_layers
    layers = sorted({round(depth * n_layers) for depth in depths})
    if layers[-1] > n_kept:
        raise MrlError(
            f"The depths {list(depths)} read layer {layers[-1]}, but this encoder was saved with "
            f"the lowest {n_kept} of its {n_layers}. Read lower ones, or name the whole model."
        )
    return layers


def read_words(
    checkpoint: "Checkpoint", chunks: Sequence[Chunk], reader: "Reader", window: int
) -> Iterator[tuple[int, numpy.ndarray, Any]]:
    """For each window: its chunk, the word that each of its rows belongs to, and the rows."""
    wordpieces = checkpoint.split_words(chunks)
    sequences = [[wordpiece for word in words for wordpiece in word] for words in wordpieces]
    owners = [numpy.arange(len(words)).repeat(list(map(len, words))) for words in wordpieces]
    for i, first, rows in checkpoint.read_wordpieces(sequences, reader, window):
        yield i, owners[i][first : first + len(rows)], rows


def pool_words(
    checkpoint: "Checkpoint", chunks: Sequence[Chunk], reader: "Reader", window: int
) -> list[numpy.ndarray]:
    """For each chunk, an array of (word, layer, width): the mean of each word's wordpieces."""
    sums: dict[int, numpy.ndarray] = {}
    for i, owners, rows in read_words(checkpoint, chunks, reader, window):
        if i not in sums:
            sums[i] = numpy.zeros((len(chunks[i]), *rows.shape[1:]), numpy.float32)
        for word, row in zip(owners.tolist(), rows, strict=True):
            sums[i][word] += row
    return [_normalise(sums.pop(i)) for i in range(len(chunks))]


def _normalise(sums: numpy.ndarray) -> numpy.ndarray:
    """This makes a sum as good as a mean, and puts all layers on one scale. It is always in half
    precision, so that a cache changes no result.
    """
    sums -= sums.mean(axis=2, keepdims=True)
    sums /= numpy.sqrt(numpy.square(sums).mean(axis=2, keepdims=True) + _EPSILON)
    return sums.astype(numpy.float16)

"""A stack's table of wordpiece embeddings, whole or trimmed.

A trimmed one has `words.rows`, the row of each wordpiece. Rows past the end of `words.weight` are
those of `coarse.codes`, which has two values in a byte.
"""

import numpy

from .mapped import Weights, release

_MIDDLE = 7.5
_STEP = 0.335
"""In deviations. It gives 16 even levels their least error on normal values (Max, 1960)."""


def embed(weights: Weights, wordpieces: numpy.ndarray) -> numpy.ndarray:
    """Not a part of the graph, whose session would copy the whole table."""
    rows = weights["words.rows"][wordpieces] if "words.rows" in weights else wordpieces
    n_fine = len(weights["words.weight"])
    is_coarse = rows >= n_fine
    fine = numpy.where(is_coarse, 0, rows)
    vectors = weights["words.weight"][fine]
    release(weights["words.weight"])  # or a long run would come to hold all of it
    if "words.scale" in weights:
        vectors = vectors * weights["words.scale"][fine, None]
    if is_coarse.any():
        vectors[is_coarse] = _unpack(weights, rows[is_coarse] - n_fine)
    return vectors


def trim(weights: Weights, fine: numpy.ndarray, coarse: numpy.ndarray, unknown: int) -> Weights:
    """With the embeddings of these wordpieces alone. Any other gets that of `unknown`."""
    table = weights["words.weight"]
    rows = numpy.full(len(table), numpy.searchsorted(fine, unknown), dtype=numpy.int32)
    rows[numpy.concatenate([fine, coarse])] = numpy.arange(len(fine) + len(coarse))
    trimmed = weights | {"words.weight": table[fine], "words.rows": rows}
    return trimmed | _pack(table[coarse]) if len(coarse) else trimmed


def _pack(vectors: numpy.ndarray) -> Weights:
    centre = vectors.mean(axis=0)
    offsets = vectors - centre
    steps = (_STEP * offsets.std(axis=1)).clip(min=1e-12)
    codes = (offsets / steps[:, None] + _MIDDLE).round().clip(0, 15).astype(numpy.uint8)
    low, high = numpy.hsplit(codes, 2)
    return {"coarse.codes": low | high << 4, "coarse.scale": steps, "coarse.centre": centre}


def _unpack(weights: Weights, rows: numpy.ndarray) -> numpy.ndarray:
    pairs = weights["coarse.codes"][rows]
    levels = numpy.hstack([pairs & 15, pairs >> 4]) - _MIDDLE
    return levels * weights["coarse.scale"][rows, None] + weights["coarse.centre"]

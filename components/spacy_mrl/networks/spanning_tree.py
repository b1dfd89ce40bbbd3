"""The best dependency tree with exactly one root."""

import numpy
from ufal.chu_liu_edmonds import chu_liu_edmonds

from ..doc.trees import is_tree

_MAX_FREE_ROOT = 300
"""In a longer sentence the root is chosen first: searching for it too takes cubic time."""


def best_tree(scores: numpy.ndarray) -> list[int]:
    """Heads numbered as in CoNLL-U, from a row a word and a column a head, the root first.

    A word's score as its own head is not read.
    """
    n_words = len(scores)
    square = numpy.full((n_words + 1, n_words + 1), numpy.nan)
    square[1:] = scores
    numpy.fill_diagonal(square, numpy.nan)
    greedy = numpy.nanargmax(square[1:], axis=1)
    if is_tree((greedy - 1).tolist()):
        return greedy.tolist()
    if n_words <= _MAX_FREE_ROOT:
        # A second root then costs more than all the other arcs can gain.
        square[1:, 0] -= 1 + n_words * (numpy.nanmax(square) - numpy.nanmin(square))
    else:
        square[numpy.arange(n_words + 1) != 1 + scores[:, 0].argmax(), 0] = numpy.nan
    heads, _ = chu_liu_edmonds(square)
    return heads[1:]

"""The best dependency tree with exactly one root."""

from typing import NamedTuple

import numpy

from .arrays import place_rows


class _Cycle(NamedTuple):
    members: list[int]
    gains: numpy.ndarray
    """What each member gains by each head, in the place of the one that it has in the cycle."""


def best_trees(scores: numpy.ndarray, lengths: numpy.ndarray) -> numpy.ndarray:
    """The heads of all the words, end to end, from scores as (sentence, word, head).

    Each word's best head is tried first, and most often those make a tree.
    """
    sentences, steps = place_rows(lengths)
    heads, firsts = scores.argmax(axis=2)[sentences, steps], lengths.cumsum() - lengths
    ancestors = numpy.append(0, (firsts[sentences] + heads) * (heads > 0))
    for _ in range(int(lengths.max()).bit_length()):
        ancestors = ancestors[ancestors]
    has_cycle = numpy.bincount(sentences, ancestors[1:] > 0) > 0
    for i in numpy.flatnonzero(has_cycle | (numpy.bincount(sentences, heads == 0) != 1)):
        first, length = firsts[i], lengths[i]
        heads[first : first + length] = best_tree(scores[i, :length, : length + 1])
    return heads


def best_tree(scores: numpy.ndarray) -> list[int]:
    """Heads numbered as in CoNLL-U, from a row a word and a column a head, the root first.

    A word's score as its own head is not read.
    """
    square = numpy.full((len(scores) + 1,) * 2, -numpy.inf)
    square[1:] = scores
    numpy.fill_diagonal(square, -numpy.inf)
    if (heads := _chu_liu_edmonds(square)).count(0) == 1:
        return heads
    # A second root then costs more than all the other arcs can gain.
    spread = square.max() - square.min(where=numpy.isfinite(square), initial=numpy.inf)
    square[1:, 0] -= 1 + len(scores) * spread
    return _chu_liu_edmonds(square)


def _chu_liu_edmonds(scores: numpy.ndarray) -> list[int]:
    """Follow the best heads, and make each cycle a new node, in quadratic time."""
    n_words = len(scores)
    rows, heads = list(scores), scores.argmax(axis=1).tolist()
    words = [[word] for word in range(n_words)]  # of each node
    owners = list(range(n_words))  # the outermost node of each word
    cycles: list[_Cycle] = []
    rooted = {0}
    for word in range(1, n_words):
        path: list[int] = []
        node = owners[word]
        while node not in rooted:
            if node in path:
                path, members = path[: path.index(node)], path[path.index(node) :]
                cycles.append(
                    _Cycle(members, numpy.array([rows[m] - rows[m][heads[m]] for m in members]))
                )
                node = len(rows)
                words.append([inner for member in members for inner in words[member]])
                rows.append(cycles[-1].gains.max(axis=0))
                rows[node][words[node]] = -numpy.inf
                heads.append(int(rows[node].argmax()))
                for inner in words[node]:
                    owners[inner] = node
            path.append(node)
            node = owners[heads[node]]
        rooted.update(path)
    for node, (members, gains) in reversed(list(enumerate(cycles, n_words))):
        heads[members[gains[:, heads[node]].argmax()]] = heads[node]
    return heads[1:n_words]

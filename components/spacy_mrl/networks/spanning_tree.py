"""The best dependency tree with exactly one root."""

import numpy

from ..doc.trees import is_tree

_Arc = tuple[int, int]
"""A dependent and its head."""


def best_tree(scores: numpy.ndarray) -> list[int]:
    """Heads numbered as in CoNLL-U, from a row a word and a column a head, the root first.

    A word's score as its own head is not read.
    """
    square = numpy.full((len(scores) + 1,) * 2, -numpy.inf)
    square[1:] = scores
    numpy.fill_diagonal(square, -numpy.inf)
    greedy = square[1:].argmax(axis=1)
    if is_tree((greedy - 1).tolist()):
        return greedy.tolist()
    # A second root then costs more than all the other arcs can gain.
    square[1:, 0] -= 1 + len(scores) * numpy.ptp(square[numpy.isfinite(square)])
    return _chu_liu_edmonds(square)


def _chu_liu_edmonds(scores: numpy.ndarray) -> list[int]:
    """Follow the best heads, and contract each cycle into one of its nodes, in quadratic time."""
    nodes = numpy.arange(len(scores))
    origins = numpy.indices(scores.shape).transpose(1, 2, 0)  # the arc that each cell stands for
    owners = nodes.copy()
    chosen: dict[int, _Arc] = {}
    contractions = []
    rooted = {0}
    for word in nodes[1:]:
        path: list[int] = []
        node = int(owners[word])
        while node not in rooted:
            if node in path:
                path, cycle = path[: path.index(node)], path[path.index(node) :]
                contractions.append((node, {k: chosen[k] for k in cycle}, owners.copy()))
                _contract(scores, origins, cycle)
                owners[numpy.isin(owners, cycle)] = node
            path.append(node)
            head = int(scores[node].argmax())
            chosen[node], node = tuple(origins[node, head].tolist()), head
        rooted.update(path)
    for node, cycle_arcs, earlier_owners in reversed(contractions):
        entry = chosen[node]
        chosen |= cycle_arcs | {int(earlier_owners[entry[0]]): entry}
    return [chosen[word][1] for word in range(1, len(scores))]


def _contract(scores: numpy.ndarray, origins: numpy.ndarray, cycle: list[int]) -> None:
    """The cycle's first node takes the best arc to and from each other node."""
    nodes, members = numpy.arange(len(scores)), numpy.array(cycle)
    gains = scores[members] - scores[members].max(axis=1, keepdims=True)
    scores[cycle[0]] = gains.max(axis=0)
    origins[cycle[0]] = origins[members[gains.argmax(axis=0)], nodes]
    best = members[scores[:, members].argmax(axis=1)]
    scores[:, cycle[0]], origins[:, cycle[0]] = scores[nodes, best], origins[nodes, best]
    scores[:, members[1:]] = scores[cycle[0], cycle[0]] = -numpy.inf

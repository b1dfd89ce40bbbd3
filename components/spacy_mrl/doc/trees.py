"""Dependency trees as lists of head positions, with -1 for the root."""

from collections.abc import Sequence


def mend_tree(heads: Sequence[int | None]) -> list[int]:
    """The nearest single tree: further roots, cycles and loose ends hang from the first root."""
    root = heads.index(-1) if -1 in heads else 0
    mended = [root if head in (None, -1) else head for head in heads]
    mended[root] = -1
    walks = [-1] * len(mended)  # the first walk towards the root that met each node
    walks[root] = root
    for start in range(len(mended)):
        node = start
        while walks[node] < 0:
            walks[node] = start
            if walks[mended[node]] == start:
                mended[node] = root
            node = mended[node]
    return mended


def is_tree(heads: Sequence[int | None]) -> bool:
    return mend_tree(heads) == list(heads)

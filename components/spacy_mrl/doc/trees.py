"""Dependency trees as lists of head positions, with -1 for the root."""

from collections.abc import Sequence


def mend_tree(heads: Sequence[int | None]) -> list[int]:
    """The nearest single tree: further roots, cycles and loose ends hang from the first root."""
    root = heads.index(-1) if -1 in heads else 0
    mended = [root if head in (None, -1) else head for head in heads]
    mended[root] = -1
    reaches_root = {root}
    for node in range(len(mended)):
        path = set()
        while node not in reaches_root:
            path.add(node)
            if mended[node] in path:
                mended[node] = root
            node = mended[node]
        reaches_root |= path
    return mended


def is_tree(heads: Sequence[int | None]) -> bool:
    return mend_tree(heads) == list(heads)

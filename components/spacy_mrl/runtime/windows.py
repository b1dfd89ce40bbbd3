"""Fit sequences of any length into a transformer, in few padded batches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import MrlError

_MIN_WINDOW = 8


class Window(NamedTuple):
    """The wordpieces `start:end` are read together, and `keep_start:keep_end` take their output."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def check_window(window: int) -> int:
    if window < _MIN_WINDOW:
        raise MrlError(f"Expected a window of at least {_MIN_WINDOW} wordpieces, got {window}.")
    return window


def split_windows(n_wordpieces: int, size: int) -> Iterator[Window]:
    """Overlapping windows whose kept parts cover every wordpiece once, with context around it."""
    margin = size // 8
    done = 0
    while done < n_wordpieces:
        start = max(0, min(done - margin, n_wordpieces - size))
        end = min(start + size, n_wordpieces)
        keep_end = end if end == n_wordpieces else end - margin
        yield Window(start, end, done, keep_end)
        done = keep_end


def batch_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Group positions of like length, so that no batch pads out to more than `budget` items."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[i] > budget:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch

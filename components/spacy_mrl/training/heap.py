"""Batches of ever new shapes leave gigabytes of holes in glibc's heap, which it would keep."""

import ctypes
import platform


class HeapTrimmer:
    """Call it after each step. It gives the holes back to the system once in so many."""

    def __init__(self, period: int) -> None:
        self._period, self._n_steps = period, 0

    def __call__(self) -> None:
        self._n_steps += 1
        if self._n_steps % self._period == 0 and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)

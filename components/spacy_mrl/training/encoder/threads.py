"""Predict safely from several threads, and from worker processes."""

import multiprocessing
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

_IMPORTING_PROCESS = os.getpid()
_PREDICTING = threading.RLock()


@contextmanager
def predicting() -> Iterator[None]:
    """One prediction at a time: the networks and their caches hold state between calls."""
    limit_worker_threads()
    with _PREDICTING:
        yield


def limit_worker_threads() -> None:
    """Give torch one thread, the first time that a worker process loads or runs a model of ours.

    A forked worker hangs if it uses its parent's OpenMP pool, and one thread needs no pool. A
    spawned one, as on macOS and Windows, would compete with the others for every core.
    """
    _limit_once(os.getpid())


@cache
def _limit_once(process: int) -> None:
    is_spawned = multiprocessing.parent_process() and "OMP_NUM_THREADS" not in os.environ
    if process != _IMPORTING_PROCESS or is_spawned:
        torch.set_num_threads(1)

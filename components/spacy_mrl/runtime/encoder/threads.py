"""How many threads a model takes: a worker process gets one."""

import multiprocessing
import os
import sys
from functools import cache

import psutil

_IMPORTING_PROCESS = os.getpid()


def count_threads() -> int:
    """As many as torch, if the program has it. Otherwise OMP_NUM_THREADS, or one a core."""
    limit_worker_threads()
    if torch := sys.modules.get("torch"):
        return torch.get_num_threads()
    if _is_worker():
        return 1
    if (chosen := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(int(chosen), 1)
    n_cores = psutil.cpu_count(logical=False) or 1
    return min(n_cores, len(os.sched_getaffinity(0))) if sys.platform == "linux" else n_cores


def limit_worker_threads() -> None:
    """Give torch one thread, the first time that a worker process loads or runs a model of ours.

    A forked worker hangs if it uses its parent's OpenMP pool, and one thread needs no pool. A
    spawned one, as on macOS and Windows, would compete with the others for every core.
    """
    if sys.modules.get("torch"):
        _limit_once(os.getpid())


@cache
def _limit_once(process: int) -> None:
    if _is_worker():
        sys.modules["torch"].set_num_threads(1)


def _is_worker() -> bool:
    is_spawned = multiprocessing.parent_process() and "OMP_NUM_THREADS" not in os.environ
    return os.getpid() != _IMPORTING_PROCESS or bool(is_spawned)

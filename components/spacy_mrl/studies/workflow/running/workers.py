"""Share steps out among processes, since a small network gains little from a second thread."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any

import psutil
import torch

from ....errors import MrlError
from ..steps import Step
from .display import Display
from .work import Outcome, do_step

_MAX_USUAL_JOBS = 4
_BYTES_A_JOB = 6e9
"""Enough for a large encoder, with some to spare."""
_REFRESH_SECONDS = 0.5
_THREADS = "OMP_NUM_THREADS"

_progress: "SimpleQueue[tuple[int, str, float]]"
"""In a worker, the way to report a step's number, its status and its seconds left."""


def count_usual_jobs() -> int:
    by_memory = int(psutil.virtual_memory().total / _BYTES_A_JOB)
    return max(min(torch.get_num_threads(), by_memory, _MAX_USUAL_JOBS), 1)


def run_on_workers(steps: Sequence[Step[Any]], jobs: int, log: Path, display: Display) -> None:
    """Of the steps that can start, the longest goes first. Each comes after those that it needs."""
    waiting = dict.fromkeys(steps)
    running: dict[Future[Outcome], Step[Any]] = {}
    with _open_pool(jobs) as (pool, progress):
        while waiting or running:
            ready = []
            for step in list(waiting):
                if any(need in waiting or need in running.values() for need in step.needs):
                    continue
                if display.skip(step):
                    del waiting[step]
                else:
                    ready.append(step)
            ready.sort(key=display.time_left.expect, reverse=True)
            for step in ready[: jobs - len(running)]:
                del waiting[step]
                display.start(step)
                own_log = _name_log(log, step)
                running[pool.submit(_work, step, steps.index(step), own_log)] = step
                pool.submit(int)  # or the pool might not notice if a new worker is killed
            while running and not wait(running, _REFRESH_SECONDS, FIRST_COMPLETED).done:
                while not progress.empty():
                    number, *report = progress.get()
                    display.show_progress(steps[number], *report)
                display.refresh()
            for future in [future for future in running if future.done()]:
                step, outcome = running.pop(future), future.result()
                step.reread_record()
                _move_lines(_name_log(log, step), log)
                display.finish(step, outcome)


def _name_log(log: Path, step: Step[Any]) -> Path:
    """Where a step's lines are until it ends, so that they don't mix with another's."""
    return log.with_stem(f"{step.stage}-{step.name}")


def _move_lines(source: Path, log: Path) -> None:
    with log.open("ab") as file:
        file.write(source.read_bytes())
    source.unlink()


@contextmanager
def _open_pool(jobs: int) -> Iterator[tuple[ProcessPoolExecutor, Any]]:
    """Its workers stop at once when the block ends badly, or this process is killed."""
    context = multiprocessing.get_context("spawn")
    (lifeline, held_end), progress = context.Pipe(duplex=False), context.SimpleQueue()
    n_threads = max(torch.get_num_threads() // jobs, 1)
    with (
        held_end,
        _passing_on_threads(n_threads),
        ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, progress, n_threads)) as pool,
    ):
        try:
            yield pool, progress
        except BrokenProcessPool:
            raise MrlError(
                "A step's process was killed, perhaps for lack of memory. Set `jobs` to 1, and "
                "the same command goes on."
            ) from None
        except BaseException:
            held_end.close()
            raise


@contextmanager
def _passing_on_threads(n_threads: int) -> Iterator[None]:
    """To new processes, whose NumPy reads the variable as it is imported."""
    before = os.environ.get(_THREADS)
    os.environ[_THREADS] = str(n_threads)
    try:
        yield
    finally:
        del os.environ[_THREADS]
        os.environ.update({_THREADS: before} if before else {})


def _start_worker(lifeline: Connection, progress: Any, n_threads: int) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.set_num_threads(n_threads)
    threading.Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    multiprocessing.connection.wait([lifeline])
    os._exit(1)


def _work(step: Step[Any], number: int, log: Path) -> Outcome:
    return do_step(step, log, lambda status, left: _progress.put((number, status, left)))

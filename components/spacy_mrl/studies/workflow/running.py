"""Do a run's steps, here or on several processes: a small network gains little from threads."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from huggingface_hub import constants

from ...errors import MrlError
from ...progress import Progress
from .display import Display
from .steps import Step
from .variables import Stage

_LINES_ON_FAILURE = 30
_REFRESH_SECONDS = 0.5

_progress: Any
"""In a worker, the queue for a step's title, its status and its seconds left."""


def run_steps(
    steps: Mapping[Step[Any], float], log: Path | None, *, jobs: int = 1, n_cores: int = 1
) -> None:
    """Do those that aren't done. `steps` has them in order, with the seconds that each may take.

    What they print goes to `log`. Without one it is shown, and they take turns.
    """
    jobs = jobs if log else 1
    shared_out = [step for step in steps if jobs > 1 and step.stage != Stage.ASSETS]
    # A copy of the terminal stays one while the standard output is sent to the log.
    is_live = log and sys.stdout.isatty()
    copy = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding) if is_live else nullcontext()
    with copy as screen:
        display = Display(steps, jobs, screen)
        for step in (step for step in steps if step not in shared_out):
            if step.is_due:
                display.start(step, is_logged=log is not None)
                display.finish(step, _do_step(step, log, partial(display.show_progress, step)))
            else:
                display.skip(step)
        if log and shared_out:
            _share_out({step: steps[step] for step in shared_out}, log, display, jobs, n_cores)


def _do_step(
    step: Step[Any], log: Path | None, listener: Callable[[str, float], None]
) -> list[str]:
    """Returns the lines that it logged. If it fails, the last ones are shown."""
    printed: list[str] = []
    try:
        with ExitStack() as afterwards:
            # A pipeline's cycles would keep its encoder in memory beside the next one. What is
            # older than the step, such as torch's millions of objects, needn't be searched.
            gc.freeze()
            afterwards.callback(gc.unfreeze)
            afterwards.callback(gc.collect)
            # Every later stage uses the very revision that `assets` fetched and recorded.
            if step.stage != Stage.ASSETS:
                afterwards.callback(setattr, constants, "HF_HUB_OFFLINE", constants.HF_HUB_OFFLINE)
                constants.HF_HUB_OFFLINE = True
            if log:
                afterwards.callback(setattr, Progress, "listener", None)
                Progress.listener = listener
                afterwards.enter_context(_logged(log, step.title, printed))
            step.run()
    except BaseException:
        print(f"\n{step.title}: stopped", *printed[-_LINES_ON_FAILURE:], sep="\n", flush=True)
        raise
    return printed


@contextmanager
def _logged(path: Path, title: str, printed: list[str]) -> Iterator[None]:
    """Add all that is printed meanwhile, by child processes too, to a file and to `printed`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+", buffering=1, encoding="utf-8", errors="replace") as log:
        print(f"\n{time.strftime('%F %T')} {title}", file=log)
        start = log.tell()
        try:
            with redirect_stdout(log), redirect_stderr(log), ExitStack() as afterwards:
                for descriptor in (1, 2):
                    afterwards.callback(os.close, original := os.dup(descriptor))
                    afterwards.callback(os.dup2, original, descriptor)
                    os.dup2(log.fileno(), descriptor)
                yield
        finally:
            log.seek(start)
            printed += log.read().splitlines()


def _share_out(
    waiting: dict[Step[Any], float], log: Path, display: Display, jobs: int, n_cores: int
) -> None:
    """Of the steps that can start, the longest goes first. Each comes after those that it needs."""
    by_title = {step.title: step for step in waiting}
    # A step has a log of its own until it ends, so that its lines don't mix with another's.
    logs = {step: log.with_stem(f"{step.stage}-{step.name}") for step in waiting}
    running: dict[Future[list[str]], Step[Any]] = {}
    with _open_pool(jobs, max(n_cores // jobs, 1)) as (pool, progress):
        while waiting or running:
            due = []
            for step in list(waiting):
                if any(need in waiting or need in running.values() for need in step.needs):
                    continue
                if step.is_due:
                    due.append(step)
                else:
                    del waiting[step]
                    display.skip(step)
            for step in sorted(due, key=waiting.__getitem__, reverse=True)[: jobs - len(running)]:
                del waiting[step]
                display.start(step)
                running[pool.submit(_work, step, logs[step])] = step
                pool.submit(int)  # or the pool might not notice if a new worker is killed
            while running and not wait(running, _REFRESH_SECONDS, FIRST_COMPLETED).done:
                while not progress.empty():
                    title, *report = progress.get()
                    display.show_progress(by_title[title], *report)
                display.refresh()
            for future in [future for future in running if future.done()]:
                step, printed = running.pop(future), future.result()
                step.reread_record()
                with log.open("ab") as file:
                    file.write(logs[step].read_bytes())
                logs[step].unlink()
                display.finish(step, printed)


@contextmanager
def _open_pool(jobs: int, n_threads: int) -> Iterator[tuple[ProcessPoolExecutor, Any]]:
    """Its workers stop at once when the block ends badly, or this process is killed."""
    # Their NumPy and torch read these as they are imported.
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(n_threads)))
    context = multiprocessing.get_context("spawn")
    (lifeline, held_end), progress = context.Pipe(duplex=False), context.SimpleQueue()
    with held_end, ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, progress)) as pool:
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


def _start_worker(lifeline: Connection, progress: Any) -> None:
    def exit_when_closed() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(1)

    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_closed, daemon=True).start()


def _work(step: Step[Any], log: Path) -> list[str]:
    return _do_step(step, log, lambda *report: _progress.put((step.title, *report)))

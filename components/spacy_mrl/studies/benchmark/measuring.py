"""Time a system in a fresh process, which imports no more than that system needs."""

import gc
import multiprocessing
import os
import resource
import statistics
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...errors import MrlError
from .figures import Figures

Value = TypeVar("Value")

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


class Sample(NamedTuple):
    test_set: Path
    n_sentences: int
    n_tokens: int
    paragraphs: list[str]
    single_sentences: list[str]
    """From dev, so that no system has met them when it is timed."""


def in_fresh_process(job: Callable[[], Value], threads: int = 1) -> Value:
    environment = {**os.environ, **dict.fromkeys(_THREAD_VARIABLES, str(threads))}
    # A fork server's children don't inherit this process's peak of memory.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, _set_environment, (environment,)) as pool:
        try:
            return pool.submit(job).result()
        except BrokenProcessPool:
            raise MrlError("A system's process was killed, perhaps for lack of memory.") from None


def _set_environment(environment: Mapping[str, str]) -> None:
    os.environ.update(environment)
    if torch := sys.modules.get("torch"):  # the main module is imported before this runs
        torch.set_num_threads(int(environment["OMP_NUM_THREADS"]))


def take_turns(
    jobs: Mapping[str, Callable[[], tuple[Any, Figures]]],
    *,
    threads: int,
    rounds: int = 1,
    once: Collection[str] = (),
) -> tuple[dict[str, Any], dict[str, Figures]]:
    """Each system's output, and its fastest round. A `ratio` is to the first system, the peer."""
    outputs, best = {}, dict[str, Figures]()
    for _ in range(rounds):
        for name, job in jobs.items():
            if name in once and name in best:
                continue
            print(f"Timing {name}", file=sys.stderr, flush=True)
            outputs[name], found = in_fresh_process(job, threads)
            best[name] = min(found, best.get(name, found), key=lambda figures: figures.seconds)
    for figures in best.values():
        figures.ratio = next(iter(best.values())).seconds / figures.seconds
    return outputs, best


def timed(work: Callable[..., Value], *inputs: Any) -> tuple[Value, float]:
    start = time.perf_counter()
    return work(*inputs), time.perf_counter() - start


def measure(
    load: Callable[[], Callable[[Sequence[str]], Value]], sample: Sample
) -> tuple[Value, Figures]:
    """What a system makes of the paragraphs, and its figures.

    Loading lasts until the first answer, since some systems put work off until then. It also has
    the pass of Python's cycle collector that its many objects would set off at some later time.
    """
    analyse, load_seconds = timed(load)
    load_seconds += timed(gc.collect)[1]
    first, *waits = [timed(analyse, [sentence])[1] for sentence in sample.single_sentences]
    output, seconds = timed(analyse, sample.paragraphs)
    return output, Figures(
        seconds=seconds,
        tokens_a_second=sample.n_tokens / seconds,
        load_seconds=load_seconds + first,
        latency_ms=1000 * statistics.median(waits or [first]),
        peak_mb=peak_megabytes(),
    )


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6

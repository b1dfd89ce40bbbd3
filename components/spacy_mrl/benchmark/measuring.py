"""Time a system in a fresh process."""

import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar
from unittest.mock import patch

from ..errors import MrlError

Value = TypeVar("Value")
Row = dict[str, Any]
"""One system's figures."""

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
_MATRIX_SHAPE = (2048, 768, 3072)


def in_fresh_process(job: Callable[[], Value], threads: int = 1) -> Value:
    with (
        patch.dict(os.environ, dict.fromkeys(_THREAD_VARIABLES, str(threads))),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        try:
            return pool.submit(job).result()
        except BrokenProcessPool:
            raise MrlError("A system's process was killed, perhaps for lack of memory.") from None


def take_turns(
    jobs: Mapping[str, Callable[[], Row]], *, threads: int, rounds: int = 1
) -> dict[str, Row]:
    """Each system's fastest round. Its `ratio` is its speed over that of the first, the peer."""
    best: dict[str, Row] = {}
    for _ in range(rounds):
        for name, job in jobs.items():
            print(f"Timing {name}", file=sys.stderr, flush=True)
            row = in_fresh_process(job, threads)
            best[name] = min(row, best.get(name, row), key=lambda row: row["seconds"])
    peer = next(iter(best.values()))["seconds"]
    return {name: row | {"ratio": peer / row["seconds"]} for name, row in best.items()}


def timed(work: Callable[..., Value], *inputs: Any) -> tuple[Value, float]:
    start = time.perf_counter()
    return work(*inputs), time.perf_counter() - start


def measure(
    load: Callable[[], Callable[[Sequence[str]], Value]],
    texts: Sequence[str],
    sentences: Sequence[str],
) -> tuple[Value, Row]:
    """What a system makes of `texts`, and its figures. It is given `sentences` one at a time.

    Loading lasts until the first answer, since some systems put work off until then.
    """
    analyse, load_seconds = timed(load)
    first, *waits = [timed(analyse, [sentence])[1] for sentence in sentences]
    output, seconds = timed(analyse, texts)
    return output, {
        "seconds": seconds,
        "load_seconds": load_seconds + first,
        "latency_ms": 1000 * statistics.median(waits or [first]),
        "peak_mb": peak_megabytes(),
    }


def peak_megabytes() -> float:
    import resource  # not on Windows

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def matrix_peak() -> float:
    """The most float32 operations a second that either of torch's libraries reaches."""
    import torch

    from ..encoder.arithmetic import use_onednn

    n_rows, n_inputs, n_outputs = _MATRIX_SHAPE
    layers = [torch.nn.Linear(n_inputs, n_outputs) for _ in range(2)]
    use_onednn(layers[1])
    rows = torch.rand(n_rows, n_inputs)
    with torch.no_grad():
        seconds = min(timed(layer, rows)[1] for layer in layers * 8)
    return 2 * n_rows * n_inputs * n_outputs / seconds

"""Do a run's steps in order, and show one line for each."""

import gc
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO
from unittest.mock import patch

from ..progress import Progress
from ..report.tables import NOT_RUN
from .plan import TaskPlan
from .steps import Step
from .time_left import TimeLeft
from .variables import Stage

_WARNING = re.compile(r"⚠|\[!\]|\[WARNING\]|\wWarning: ")
"""As wasabi, logging and Python write one."""
_LINES_ON_FAILURE = 30


def run_steps(
    steps: Sequence[Step[Any]], tasks: Sequence[TaskPlan], log: Path | None, *, force: bool
) -> None:
    """What a step prints goes to `log`, if there is one. Its warnings are shown too."""
    time_left = TimeLeft(steps, tasks)
    for number, step in enumerate(steps, 1):
        place, title = f"{number}/{len(steps)}", f"{step.stage} {step.name}"
        # Every later stage uses the very revision that `assets` fetched and recorded.
        offline = patch("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        with nullcontext() if step.stage == Stage.ASSETS else offline:
            if step.is_done and not force:
                print(f"[{place}] {title}: up to date")
            elif not step.is_ready:
                print(f"[{place}] {title}: {NOT_RUN}")
            else:
                _RunningStep(step, place, time_left).run(log)
        time_left.drop(step)


class _RunningStep:
    def __init__(self, step: Step[Any], place: str, time_left: TimeLeft) -> None:
        self._step, self._place, self._time_left = step, place, time_left
        self._title = f"{step.stage} {step.name}"
        self._start = time.monotonic()

    def run(self, log: Path | None) -> None:
        print(f"{self._heading()}:", end=" " if log else "\n", flush=True)
        printed: list[str] = []
        try:
            with ExitStack() as quiet:
                if log:
                    quiet.enter_context(self._showing_progress())
                    quiet.enter_context(_logged(log, self._title, printed))
                self._step.run()
        except BaseException:
            print("stopped", *printed[-_LINES_ON_FAILURE:], sep="\n", flush=True)
            raise
        gc.collect()  # a pipeline's cycles would keep its encoder in memory beside the next one
        seconds = time.monotonic() - self._start
        self._time_left.drop(self._step, seconds if self._step.is_done else None)
        outcome = f"done in {_format_time(seconds)}" if self._step.is_done else NOT_RUN
        outcome = outcome if log else f"{self._title}: {outcome}"
        print(outcome, *dict.fromkeys(filter(_WARNING.search, printed)), sep="\n", flush=True)

    def _heading(self, at_least: float = 0) -> str:
        left = self._time_left.estimate(self._step, time.monotonic() - self._start, at_least)
        return f"[{self._place}, about {_format_time(left)} left] {self._title}"

    @contextmanager
    def _showing_progress(self) -> Iterator[None]:
        """On a terminal, the step's line is written over as it goes."""
        is_live = sys.stdout.isatty()
        with os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding) as terminal:

            def show(status: str, seconds_left: float) -> None:
                if is_live:
                    width = (os.get_terminal_size(terminal.fileno()).columns or 80) - 1
                    line = f"{self._heading(seconds_left)}: {status}"[:width]
                    print(f"\r{line:{width}}\r{line}", end="", file=terminal, flush=True)

            with patch.object(Progress, "listener", show):
                yield
            show("", 0)


@contextmanager
def _logged(path: Path, title: str, printed: list[str]) -> Iterator[None]:
    """Add all that is printed meanwhile, by child processes too, to a file and to `printed`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+", buffering=1, encoding="utf-8", errors="replace") as log:
        print(f"\n{time.strftime('%F %T')} {title}", file=log)
        start = log.tell()
        try:
            with redirect_stdout(log), redirect_stderr(log), _sending_output_to(log):
                yield
        finally:
            log.seek(start)
            printed += log.read().splitlines()


@contextmanager
def _sending_output_to(file: TextIO) -> Iterator[None]:
    with ExitStack() as restore:
        for descriptor in (1, 2):
            restore.callback(os.close, original := os.dup(descriptor))
            restore.callback(os.dup2, original, descriptor)
            os.dup2(file.fileno(), descriptor)
        yield


def _format_time(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"

"""A line for each step as it ends and, on a terminal, a live one for those under way."""

import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TextIO

from ...report.tables import NOT_RUN
from ..plan import TaskPlan
from ..steps import Step
from .time_left import TimeLeft, UnderWay
from .work import Outcome

_WARNING = re.compile(r"⚠|\[!\]|\[WARNING\]|\wWarning: ")
"""As wasabi, logging and Python write one."""


@dataclass
class _Running:
    start: float = field(default_factory=time.monotonic)
    status: str = ""
    earliest_end: float = 0


class Display:
    def __init__(
        self,
        steps: Sequence[Step[Any]],
        tasks: Sequence[TaskPlan],
        jobs: int,
        terminal: TextIO | None,
        *,
        force: bool,
    ) -> None:
        self.time_left = TimeLeft(steps, tasks, jobs)
        self._terminal, self._force = terminal, force
        self._n_steps, self._n_ended = len(steps), 0
        self._running: dict[Step[Any], _Running] = {}

    def skip(self, step: Step[Any]) -> bool:
        """Whether there is no need or no way to do it, now that what it needs has been tried."""
        is_up_to_date = step.is_done and not self._force
        if step.is_ready and not is_up_to_date:
            return False
        self.time_left.drop(step)
        self._n_ended += 1
        outcome = "up to date" if is_up_to_date else NOT_RUN
        self._print(f"[{self._n_ended}/{self._n_steps}] {step.title}: {outcome}")
        return True

    def start(self, step: Step[Any], *, is_logged: bool = True) -> None:
        self._running[step] = _Running()
        if not is_logged:
            self._print(f"{self._describe_place(self._n_ended + 1)} {step.title}:")
        self.refresh()

    def show_progress(self, step: Step[Any], status: str, seconds_left: float) -> None:
        if running := self._running.get(step):
            running.status, running.earliest_end = status, time.monotonic() + seconds_left
            self.refresh()

    def finish(self, step: Step[Any], outcome: Outcome) -> None:
        del self._running[step]
        self.time_left.drop(step, outcome.seconds if step.is_done else None)
        self._n_ended += 1
        end = f"done in {_format_time(outcome.seconds)}" if step.is_done else NOT_RUN
        warnings = dict.fromkeys(filter(_WARNING.search, outcome.printed))
        self._print(f"{self._describe_place(self._n_ended)} {step.title}: {end}", *warnings)

    def refresh(self) -> None:
        if self._terminal and self._running:
            parts = (f"{s.title}: {r.status}".rstrip(": ") for s, r in self._running.items())
            self._write_over(f"{self._describe_place(self._n_ended + 1)} {'; '.join(parts)}")

    def _describe_place(self, number: int) -> str:
        now = time.monotonic()
        under_way = {
            step: UnderWay(now - running.start, max(running.earliest_end - now, 0))
            for step, running in self._running.items()
        }
        left = _format_time(self.time_left.estimate(under_way))
        return f"[{number}/{self._n_steps}, about {left} left]"

    def _print(self, *lines: str) -> None:
        self._write_over("")
        print(*lines, sep="\n", flush=True)
        self.refresh()

    def _write_over(self, line: str) -> None:
        if self._terminal:
            width = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
            print(f"\r{line:{width}.{width}}\r", end="", file=self._terminal, flush=True)


@contextmanager
def open_terminal() -> Iterator[TextIO | None]:
    """The standard output if it is one, even while that is sent to a log."""
    if not sys.stdout.isatty():
        yield None
        return
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding=sys.stdout.encoding) as terminal:
        yield terminal


def _format_time(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"

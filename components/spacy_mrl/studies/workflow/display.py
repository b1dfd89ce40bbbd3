"""A line for each step as it ends and, on a terminal, a live one for those under way."""

import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TextIO

from .steps import Step

_WARNING = re.compile(r"⚠|\[!\]|\[WARNING\]|\wWarning: ")
"""As wasabi, logging and Python write one."""
_PRIOR_SECONDS = 120.0
"""How much timed work it takes to outweigh the guess that this machine has the usual pace."""


@dataclass
class _Running:
    start: float = field(default_factory=time.monotonic)
    status: str = ""
    earliest_end: float = 0
    """By the step's own progress."""


class Display:
    """The time left starts from each step's usual seconds, and follows the pace of those done."""

    def __init__(self, usual: Mapping[Step[Any], float], jobs: int, screen: TextIO | None) -> None:
        self._to_do, self._n_steps = dict(usual), len(usual)
        self._jobs, self._terminal = jobs, screen
        self._expected = self._taken = _PRIOR_SECONDS
        self._running: dict[Step[Any], _Running] = {}

    def skip(self, step: Step[Any]) -> None:
        outcome = "up to date" if step.is_done else "not run"
        line = f"[{self._number}/{self._n_steps}] {step.title}: {outcome}"
        del self._to_do[step]
        self._print(line)

    def start(self, step: Step[Any], *, is_logged: bool = True) -> None:
        self._running[step] = _Running()
        if not is_logged:
            self._print(f"{self._describe_place(self._number)} {step.title}:")
        self.refresh()

    def show_progress(self, step: Step[Any], status: str, seconds_left: float) -> None:
        if running := self._running.get(step):
            running.status, running.earliest_end = status, time.monotonic() + seconds_left
            self.refresh()

    def finish(self, step: Step[Any], printed: list[str]) -> None:
        number, seconds = self._number, time.monotonic() - self._running.pop(step).start
        usual, outcome = self._to_do.pop(step), "not run"
        if step.is_done:
            self._expected, self._taken = self._expected + usual, self._taken + seconds
            outcome = f"done in {_format_time(seconds)}"
        warnings = dict.fromkeys(filter(_WARNING.search, printed))
        self._print(f"{self._describe_place(number)} {step.title}: {outcome}", *warnings)

    def refresh(self) -> None:
        if self._terminal and self._running:
            parts = (f"{s.title}: {r.status}".rstrip(": ") for s, r in self._running.items())
            self._write_over(f"{self._describe_place(self._number)} {'; '.join(parts)}")

    @property
    def _number(self) -> int:
        """Of the next step to end."""
        return self._n_steps - len(self._to_do) + 1

    def _describe_place(self, number: int) -> str:
        left = {step: usual * self._taken / self._expected for step, usual in self._to_do.items()}
        for step, running in self._running.items():
            end = max(running.start + left[step], running.earliest_end)
            left[step] = max(end - time.monotonic(), 0)
        seconds = max([sum(left.values()) / self._jobs, *left.values()])
        return f"[{number}/{self._n_steps}, about {_format_time(seconds)} left]"

    def _print(self, *lines: str) -> None:
        self._write_over("")
        print(*lines, sep="\n", flush=True)
        self.refresh()

    def _write_over(self, line: str) -> None:
        if self._terminal:
            width = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
            print(f"\r{line:{width}.{width}}\r", end="", file=self._terminal, flush=True)


def _format_time(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"

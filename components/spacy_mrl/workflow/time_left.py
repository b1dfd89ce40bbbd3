"""How long the rest of a run will take."""

from collections.abc import Sequence
from typing import Any

from .plan import TaskPlan
from .steps import Step
from .tasks.task import Minutes
from .variables import Stage

_USUAL = Minutes(each=30, baseline=5)
_QUICK_SHARE = 0.05
"""Of the full size's time."""
_LIGHT_SECONDS = 5.0
_PRIOR_SECONDS = 120
"""How much timed work it takes to outweigh the guess that this machine has the usual pace."""


class TimeLeft:
    """Starts from the tasks' `minutes`, and follows the pace of the steps done so far."""

    def __init__(self, steps: Sequence[Step[Any]], tasks: Sequence[TaskPlan]) -> None:
        usual = _share_out_minutes(tasks)
        self._to_do = {step: usual.get(step, _LIGHT_SECONDS) for step in steps}
        self._expected = self._taken = float(_PRIOR_SECONDS)

    def drop(self, step: Step[Any], seconds: float | None = None) -> None:
        """It was done in so many seconds, or else there was no need or no way to do it."""
        expected = self._to_do.pop(step, 0)
        if seconds is not None:
            self._expected += expected
            self._taken += seconds

    def estimate(self, step: Step[Any], elapsed: float, at_least: float) -> float:
        """In seconds, this far into a step that will take `at_least` so many more."""
        pace, own = self._taken / self._expected, self._to_do.get(step, 0)
        return max(own * pace - elapsed, at_least) + (sum(self._to_do.values()) - own) * pace


def _share_out_minutes(tasks: Sequence[TaskPlan]) -> dict[Step[Any], float]:
    """A row's time goes to those of its trainings and probes that no earlier row has."""
    seconds: dict[Step[Any], float] = {}
    for task, rows in tasks:
        for row in rows.values():
            total = 60 * (task.minutes or _USUAL).of(row.header)
            total *= 1 if row.header.size == "full" else _QUICK_SHARE
            heavy = {s for s in row.with_needs() if s.stage in (Stage.TRAIN, Stage.PROBE)}
            own = heavy - seconds.keys()
            seconds |= {step: total / len(own) for step in own}
    return seconds

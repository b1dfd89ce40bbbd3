"""How long the rest of a run will take."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..plan import TaskPlan
from ..stages.probe import ProbeGender, ProbeNames
from ..stages.train import TrainPipeline
from ..steps import Step
from ..tasks.task import Minutes
from ..variables import Stage

_USUAL = Minutes(each=30, baseline=5)
_QUICK_SHARE = 0.2
_LISTED_NAMES = 1000
_LIGHT_SECONDS = 10.0
_PRIOR_SECONDS = 120
"""How much timed work it takes to outweigh the guess that this machine has the usual pace."""


class UnderWay(NamedTuple):
    elapsed: float
    least_left: float
    """By the step's own progress."""


class TimeLeft:
    """Starts from the tasks' `minutes`, and follows the pace of the steps done so far."""

    def __init__(self, steps: Sequence[Step[Any]], tasks: Sequence[TaskPlan], jobs: int) -> None:
        usual = _share_out_minutes(tasks)
        self._to_do = {step: usual.get(step, _LIGHT_SECONDS) for step in steps}
        self._jobs = jobs
        self._expected = self._taken = float(_PRIOR_SECONDS)

    def expect(self, step: Step[Any]) -> float:
        """The seconds that a step still to do will take."""
        return self._to_do[step] * self._taken / self._expected

    def drop(self, step: Step[Any], seconds: float | None = None) -> None:
        """It was done in so many seconds, or else there was no need or no way to do it."""
        expected = self._to_do.pop(step)
        if seconds is not None:
            self._expected += expected
            self._taken += seconds

    def estimate(self, under_way: Mapping[Step[Any], UnderWay]) -> float:
        """In seconds."""
        left = {step: self.expect(step) for step in self._to_do}
        left |= {s: max(left[s] - own.elapsed, own.least_left) for s, own in under_way.items()}
        return max([sum(left.values()) / self._jobs, *left.values()])


def _share_out_minutes(tasks: Sequence[TaskPlan]) -> dict[Step[Any], float]:
    """A row's time goes to those of its trainings and probes that no earlier row has."""
    seconds: dict[Step[Any], float] = {}
    for task, rows in tasks:
        for row in rows.values():
            total = 60 * (task.minutes or _USUAL).of(row.header)
            heavy = {s for s in row.with_needs() if s.stage in (Stage.TRAIN, Stage.PROBE)}
            own = heavy - seconds.keys()
            seconds |= {
                step: total * _count_share(step, row.header.size) / len(own) for step in own
            }
    return seconds


def _count_share(step: Step[Any], size: str | None) -> float:
    """Of `minutes`, which are for a frozen encoder on all the data, or a probe on every name."""
    if isinstance(step, ProbeGender | ProbeNames):
        women, men = step.sample if isinstance(step, ProbeGender) else step.sentences.sample
        return (women + (men or 0)) / _LISTED_NAMES if women else 1
    cost = step.tuning.cost if isinstance(step, TrainPipeline) and step.tuning else 1
    return cost * (1 if size == "full" else _QUICK_SHARE)

"""How long a run will take, by the `minutes` of its tasks."""

from collections.abc import Sequence
from typing import Any

from wasabi import msg

from ..report.tables import Cell, Column, Table
from ..report.terminal import print_table
from .plan import TaskPlan
from .stages.probe import ProbeGender, ProbeMorphology, ProbeNames
from .stages.score import ResultStep
from .stages.train import TrainPipeline
from .steps import Step
from .tasks.task import Minutes
from .variables import Stage

_USUAL = Minutes(each=30, baseline=5)
_QUICK_SHARE = 0.2
_LISTED_NAMES = 1000
_LIGHT_SECONDS = 10.0


def expect_seconds(steps: Sequence[Step[Any]], tasks: Sequence[TaskPlan]) -> dict[Step[Any], float]:
    """A row's time goes to those of its trainings and probes that no earlier row has."""
    seconds: dict[Step[Any], float] = {}
    for task, rows in tasks:
        for row in rows.values():
            total = 60 * (task.minutes or _USUAL).of(row.header)
            heavy = {s for s in row.with_needs() if s.stage in (Stage.TRAIN, Stage.PROBE)}
            own = heavy - seconds.keys()
            seconds |= {s: total * _count_share(s, row.header.size) / len(own) for s in own}
    return {step: seconds.get(step, _LIGHT_SECONDS) for step in steps}


def _count_share(step: Step[Any], size: str) -> float:
    """Of `minutes`, which are for a frozen encoder on all the data, or a probe on every name."""
    if isinstance(step, ProbeGender | ProbeNames | ProbeMorphology):
        women, men = (step.size if isinstance(step, ProbeGender) else step.sentences.size).sample
        return (women + (men or 0)) / _LISTED_NAMES if women else 1
    cost = step.tuning.cost if isinstance(step, TrainPipeline) and step.tuning else 1
    return cost * (1 if size == "full" else _QUICK_SHARE)


def _expect_minutes(minutes: Minutes, row: ResultStep) -> float:
    size = row.header.size
    return minutes.of(row.header) * (1 if size == "full" else _count_share(row, size))


def print_estimate(tasks: Sequence[TaskPlan], jobs: int, *, force: bool) -> None:
    rows, total = [], 0.0
    for task, steps in tasks:
        to_do = {system: step for system, step in steps.items() if force or not step.is_done}
        minutes = sum(_expect_minutes(task.minutes or Minutes(), row) for row in to_do.values())
        total += minutes
        cells = ", ".join(to_do) or "nothing", f"{minutes:,.0f}" if task.minutes else "not known"
        rows.append((task.name, list(map(Cell, cells))))
    print_table(Table("", [Column("Still to do"), Column("Minutes")], rows, []), "l")
    msg.info(
        f"This will take about {total / 60:.1f} hours of a CPU core's time, shared by {jobs} "
        f"job{'s' * (jobs > 1)}.",
        "That is for frozen encoders of base size, and tuning takes several times as long. You can "
        "stop at any time, and the same command goes on.",
    )

"""Say how long a run will take and, at its end, what was scored and what was not."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wasabi import msg

from ...errors import MrlError
from ..report.layouts import find_layout
from ..report.tables import NOT_RUN, Cell, Column, Table, score_cell
from ..report.terminal import print_table
from ..report.writing import FIGURES, FILES, write_report
from ..results.files import write_record
from ..results.folder import SUMMARY, NotRun, Scored, Summary
from .plan import Plan
from .project import LOG, METRICS
from .stages.results import ResultStep
from .steps import Step
from .variables import Stage


@dataclass(eq=False)
class _WriteReport(Step[None]):
    earliest_stage, code = (
        Stage.SUMMARY,
        ("studies/results", "studies/probes", "studies/report", "pages.py"),
    )

    summary: Path
    results: list[ResultStep]

    @property
    def outputs(self) -> list[Path]:
        return [METRICS / name for name in (*FILES, FIGURES)]

    def work(self) -> None:
        write_report(METRICS, METRICS)


def summarise(plan: Plan, size: str, *, force: bool) -> None:
    summary = Summary(size=size, titles={}, scored=[], not_run=[], left_out=plan.left_out)
    rows = []
    for task in (task.read_results() for task in plan.tasks):
        summary.titles[task.name], main = task.title, find_layout(task).headline
        for found in task.systems:
            if isinstance(found, NotRun):
                summary.not_run.append(found)
                cells = [NOT_RUN, ""]
            else:
                file = found.path.as_posix()
                summary.scored.append(Scored(task=task.name, system=found.system, file=file))
                cells = [f"{main.label} {score_cell(found.result, main.key)}" if main else "", file]
            rows.append((task.name, [Cell(text) for text in (found.system, size, *cells)]))
    print_table(Table("", list(map(Column, ("System", "Size", "Result", "File"))), rows, []), "l")
    for row in plan.left_out:
        msg.text(f"Left out of {row.task}: {row.cause} {row.remedy}")
    write_record(METRICS / SUMMARY, summary)
    report = _WriteReport("report", METRICS / SUMMARY, [s for s in plan.goals if s.is_done])
    if force or not report.is_done:
        report.run()
    msg.good(f"The report is {report.outputs[0]}" + f", and the log {LOG}" * LOG.is_file())


def check_outcome(steps: Sequence[Step[Any]], verb: str, *, strict: bool) -> None:
    """List what was not run, by cause. It is an error if that is everything, or under `strict`."""
    blocked: dict[tuple[str, str], list[str]] = {}
    for step in steps:
        if obstacle := step.obstacle():
            blocked.setdefault((obstacle.cause, obstacle.remedy), []).append(step.name)
    for (cause, remedy), names in blocked.items():
        msg.warn(f"Not run: {', '.join(names)}")
        print(f"  Cause: {cause}\n  Remedy: {remedy}\n")
    if not any(step.is_done for step in steps):
        raise MrlError(f"Nothing was {verb}.")
    if blocked and strict:
        raise MrlError(f"Not everything was {verb}, and `strict` is set.")


def print_estimate(plan: Plan, jobs: int, *, force: bool) -> None:
    rows, total = [], 0.0
    for task, steps in plan.tasks:
        to_do = {system: step.header for system, step in steps.items() if force or not step.is_done}
        minutes = sum(map(task.minutes.of, to_do.values())) if task.minutes else 0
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

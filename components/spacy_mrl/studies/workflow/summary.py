"""At a run's end, list what was scored and what was not, and write the report."""

from dataclasses import dataclass
from pathlib import Path

from wasabi import msg

from ..report.layouts import find_layout
from ..report.tables import NOT_RUN, Cell, Column, Table, score_cell
from ..report.terminal import print_table
from ..report.writing import FIGURES, FILES, write_report
from ..results.files import write_record
from ..results.folder import SUMMARY, NotRun, Scored, Summary
from .plan import Plan
from .project import LOG, METRICS
from .stages.score import ResultStep
from .steps import Step
from .variables import Stage


@dataclass(eq=False)
class _WriteReport(Step[None]):
    earliest_stage, code = Stage.SUMMARY, ("studies/results", "studies/probes", "studies/report")

    summary: Path
    results: list[ResultStep]

    @property
    def outputs(self) -> list[Path]:
        return [METRICS / name for name in (*FILES, FIGURES)]

    def work(self) -> None:
        write_report(METRICS, METRICS)


def summarise(plan: Plan, *, force: bool) -> None:
    summary = Summary(size=plan.size, titles={}, scored=[], not_run=[], left_out=plan.left_out)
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
            rows.append((task.name, [Cell(text) for text in (found.system, plan.size, *cells)]))
    print_table(Table("", list(map(Column, ("System", "Size", "Result", "File"))), rows, []), "l")
    left_out: dict[str, list[str]] = {}
    for row in plan.left_out:
        left_out.setdefault(f"{row.cause} {row.remedy}", []).append(row.task)
    for why, tasks in left_out.items():
        msg.text(f"Left out of {', '.join(tasks)}: {why}")
    write_record(METRICS / SUMMARY, summary)
    report = _WriteReport("report", METRICS / SUMMARY, [s for s in plan.goals if s.is_done])
    if force or not report.is_done:
        report.run()
    msg.good(f"The report is {report.outputs[0]}" + f", and the log {LOG}" * LOG.is_file())

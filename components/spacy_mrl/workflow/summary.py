"""End a run: say what was scored and what was not, and write the report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wasabi import msg

from ..errors import MrlError
from ..files import signature, write_json
from ..report.layouts import NOT_RUN
from ..report.results import FORMAT_VERSION, SUMMARY
from .metrics import METRICS, metrics_path
from .plan import Plan
from .settings import Settings
from .steps import Step
from .tables import headline


def summarise(settings: Settings, plan: Plan, *, strict: bool) -> None:
    rows, scored, not_run = [], [], []
    for task, systems in plan.results.items():
        for system, step in systems.items():
            row = {"task": task, "system": system}
            if obstacle := step.obstacle():
                not_run.append(row | {"cause": obstacle.cause, "remedy": obstacle.remedy})
                rows.append((task, system, settings.size, NOT_RUN, ""))
            else:
                scored.append(row | {"file": metrics_path(step.name).as_posix()})
                rows.append((task, system, settings.size, headline(task, step), scored[-1]["file"]))
    msg.table(rows, header=("Task", "System", "Size", "Result", "File"), divider=True, max_col=80)
    for row in plan.left_out:
        msg.text(f"Left out of {row['task']}: {row['cause']} {row['remedy']}")
    summary = {
        "format": FORMAT_VERSION,
        "size": settings.size,
        "titles": {task: settings.known_tasks[task]["title"] for task in plan.results},
        "scored": scored,
        "not_run": not_run,
        "left_out": plan.left_out,
    }
    write_json(METRICS / SUMMARY, summary)
    report = _report_step([step for step in plan.goals if step.is_done])
    if not report.is_done:
        report.run()
    msg.good(f"The report is {report.outputs[0]}")
    check_outcome(plan.goals, "scored", strict=strict)


def check_outcome(steps: Sequence[Step], verb: str, *, strict: bool) -> None:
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


def _report_step(results: Sequence[Step]) -> Step:
    from ..report.writing import FIGURES, FILES, write_report

    def write() -> dict[str, Any]:
        write_report(METRICS, METRICS)
        return {}

    outputs = [Path(METRICS, name) for name in (*FILES, FIGURES)]
    return Step("report", "summary", write, lambda: signature(METRICS / SUMMARY), results, outputs)

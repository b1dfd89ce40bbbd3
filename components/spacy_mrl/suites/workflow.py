"""The commands of project.yml: each does the unfinished steps of one stage."""

import gc
import os
import sys
import time
from collections.abc import Sequence
from enum import StrEnum

from wasabi import msg

from ..errors import MrlError
from ..files import write_json
from .metrics import FORMAT_VERSION, METRICS, metrics_path
from .plan import Plan, make_plan, plan_pretraining, plan_students, steps_for
from .settings import Settings
from .steps import Step
from .tables import NOT_RUN, headline, print_task_table
from .wheels import PACKAGES


class Stage(StrEnum):
    ASSETS = "assets"
    CONVERT = "convert"
    TRAIN = "train"
    SCORE = "score"
    PROBE = "probe"
    SUMMARY = "summary"
    WHEELS = "wheels"
    DISTIL = "distil"
    PRETRAIN = "pretrain"


def run_stage(stage: Stage, settings: Settings, *, strict: bool) -> None:
    if stage in (Stage.DISTIL, Stage.PRETRAIN):
        _run_whole(
            settings, (plan_students if stage == Stage.DISTIL else plan_pretraining)(settings)
        )
        return
    if stage != Stage.ASSETS:
        _go_offline()
    plan = make_plan(settings)
    steps = plan.steps(stage)
    if stage == Stage.WHEELS:
        # Not the whole train stage: no baseline is packaged.
        steps = steps_for(plan.model_wheels, Stage.TRAIN) + steps
    for number, step in enumerate(steps, 1):
        _run(step, f"[{number}/{len(steps)}] {step.name}")
        for task, systems in plan.results.items():
            if step in systems.values() and not set(systems.values()) & set(steps[number:]):
                print_task_table(settings, task, systems)
    if stage == Stage.SUMMARY:
        _summarise(settings, plan, strict=strict)
    elif stage == Stage.WHEELS:
        _check_outcome(plan.model_wheels, "packaged", strict=strict)
        for step in plan.model_wheels:
            if step.is_done:
                msg.text(f"pip install --find-links {PACKAGES} {step.outputs[0]}")


def _run_whole(settings: Settings, results: dict[str, dict[str, Step]]) -> None:
    """Every stage that these results need."""
    goals = [step for systems in results.values() for step in systems.values()]
    steps = [step for stage in Stage for step in steps_for(goals, stage)]
    for number, step in enumerate(steps, 1):
        if step.stage != Stage.ASSETS:
            _go_offline()
        _run(step, f"[{number}/{len(steps)}] {step.stage} {step.name}")
    for task, systems in results.items():
        print_task_table(settings, task, systems)
    if obstacle := next(filter(None, (goal.obstacle() for goal in goals)), None):
        raise obstacle


def _go_offline() -> None:
    """Every later stage uses the very revision that `assets` fetched and recorded."""
    os.environ["HF_HUB_OFFLINE"] = "1"
    if constants := sys.modules.get("huggingface_hub.constants"):
        constants.HF_HUB_OFFLINE = True  # type: ignore[attr-defined]


def _run(step: Step, title: str) -> None:
    if step.is_done:
        msg.good(f"{title}: up to date")
        return
    start = time.monotonic()
    if step.is_ready:
        msg.info(title)
        step.run()
        gc.collect()  # a pipeline's cycles would keep its encoder in memory beside the next one
    if obstacle := step.obstacle():
        msg.warn(f"{title}: {NOT_RUN}", obstacle.cause)
    else:
        msg.good(f"{title}: done in {time.monotonic() - start:.0f} s")


def _summarise(settings: Settings, plan: Plan, *, strict: bool) -> None:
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
    summary = {
        "format": FORMAT_VERSION,
        "size": settings.size,
        "scored": scored,
        "not_run": not_run,
    }
    write_json(METRICS / "summary.json", summary)
    steps = [step for systems in plan.results.values() for step in systems.values()]
    _check_outcome(steps, "scored", strict=strict)


def _check_outcome(steps: Sequence[Step], verb: str, *, strict: bool) -> None:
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

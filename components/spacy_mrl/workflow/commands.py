"""The commands of project.yml: each does the unfinished steps of one stage, or of them all."""

import gc
import os
import sys
import time
from collections.abc import Sequence
from enum import StrEnum

from wasabi import msg

from ..report.layouts import NOT_RUN
from .library_wheel import library_wheel_step
from .paper import print_estimate
from .plan import Plan, make_plan, plan_pretraining, plan_students, steps_for
from .settings import Settings
from .steps import Step
from .summary import check_outcome, summarise
from .tables import print_task_table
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
    ESTIMATE = "estimate"
    STUDIES = "studies"


def run_stage(stage: Stage, compared: Sequence[Settings], *, strict: bool) -> None:
    """`compared` has the settings for each encoder, which differ in nothing else."""
    settings = compared[0]
    if stage in (Stage.DISTIL, Stage.PRETRAIN):
        plan = (plan_students if stage == Stage.DISTIL else plan_pretraining)(settings)
        _run_whole(settings, plan)
        check_outcome(plan.goals, "scored", strict=True)
        return
    plan = make_plan(compared)
    if stage == Stage.ESTIMATE:
        print_estimate(settings, plan)
    elif stage == Stage.WHEELS:
        _package(plan, strict=strict)
    elif stage == Stage.STUDIES:
        _run_whole(settings, plan)
    else:
        _run_all(settings, plan, steps_for(plan.goals, stage))
    if stage in (Stage.SUMMARY, Stage.STUDIES):
        summarise(settings, plan, strict=strict)


def _package(plan: Plan, *, strict: bool) -> None:
    """It trains and scores only what is packaged, and so no baseline."""
    stages = Stage.TRAIN, Stage.SCORE, Stage.WHEELS
    wheels = [library_wheel_step(), *plan.model_wheels]
    steps = [step for stage in stages for step in steps_for(wheels, stage)]
    for number, step in enumerate(steps, 1):
        _run(step, f"[{number}/{len(steps)}]")
    check_outcome(plan.model_wheels, "packaged", strict=strict)
    for step in plan.model_wheels:
        if step.is_done:
            print(f"pip install --find-links {PACKAGES} {step.outputs[0]}")


def _run_whole(settings: Settings, plan: Plan) -> None:
    _run_all(settings, plan, [step for stage in Stage for step in steps_for(plan.goals, stage)])


def _run_all(settings: Settings, plan: Plan, steps: Sequence[Step]) -> None:
    """A task's table is printed after the last of its results."""
    for number, step in enumerate(steps, 1):
        _run(step, f"[{number}/{len(steps)}]")
        for task, systems in plan.results.items():
            if step in systems.values() and not set(systems.values()) & set(steps[number:]):
                print_task_table(task, settings.known_tasks[task]["title"], systems)


def _go_offline() -> None:
    """Every later stage uses the very revision that `assets` fetched and recorded."""
    os.environ["HF_HUB_OFFLINE"] = "1"
    if constants := sys.modules.get("huggingface_hub.constants"):
        constants.HF_HUB_OFFLINE = True  # type: ignore[attr-defined]


def _run(step: Step, place: str) -> None:
    title = f"{place} {step.stage} {step.name}"
    if step.stage != Stage.ASSETS:
        _go_offline()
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

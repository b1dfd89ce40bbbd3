"""The commands of project.yml: each does the unfinished steps of one stage, or of them all."""

import gc
import time
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

from wasabi import msg

from ..report.tables import NOT_RUN
from ..report.terminal import print_results
from .plan import Plan, TaskPlan, Workflow, order_steps
from .project import PACKAGES
from .stages.library_wheel import BuildLibraryWheel
from .steps import Step
from .summary import check_outcome, print_estimate, summarise
from .variables import Stage, Variables

_STUDIED = "mbert,hebert,alephbert,bertic"


def plan_stage(stage: Stage, variables: Variables) -> Plan:
    if stage in (Stage.ESTIMATE, Stage.STUDIES):
        in_full = {"encoders": variables.encoders or _STUDIED, "size": "full", "tasks": "all"}
        return Workflow(variables.model_copy(update=in_full), "paper").plan_evaluation()
    if stage == Stage.DISTIL:
        return Workflow(variables, "distil").plan_students()
    workflow = Workflow(variables)
    return workflow.plan_pretraining() if stage == Stage.PRETRAIN else workflow.plan_evaluation()


def run_stage(stage: Stage, variables: Variables) -> None:
    if stage == Stage.WHEELS:
        return _package(variables)
    plan = plan_stage(stage, variables)
    if stage == Stage.ESTIMATE:
        return print_estimate(plan, force=variables.force)
    is_whole = stage in (Stage.EVALUATION, Stage.STUDIES, Stage.DISTIL, Stage.PRETRAIN)
    steps = [step for step in order_steps(plan.goals) if is_whole or step.stage == stage]
    _run_steps(steps, plan.tasks, force=variables.force)
    if stage in (Stage.DISTIL, Stage.PRETRAIN):
        check_outcome(plan.goals, "scored", strict=True)
    elif is_whole or stage == Stage.SUMMARY:
        summarise(plan, "full" if stage == Stage.STUDIES else variables.size, force=variables.force)
        check_outcome(plan.goals, "scored", strict=variables.strict)
    return None


def _package(variables: Variables) -> None:
    """It trains and scores only what is packaged, and so no baseline."""
    wheels = list(Workflow(variables).plan_wheels())
    _run_steps(order_steps([BuildLibraryWheel(), *wheels]), [], force=variables.force)
    check_outcome(wheels, "packaged", strict=variables.strict)
    for wheel in (wheel for wheel in wheels if wheel.is_done):
        print(f"pip install --find-links {PACKAGES} {wheel.outputs[0]}")


def _run_steps(steps: Sequence[Step[Any]], tasks: Sequence[TaskPlan], *, force: bool) -> None:
    """A task's table is printed after the last of its results."""
    for number, step in enumerate(steps, 1):
        # Every later stage uses the very revision that `assets` fetched and recorded.
        offline = patch("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        with nullcontext() if step.stage == Stage.ASSETS else offline:
            _run_step(step, f"[{number}/{len(steps)}] {step.stage} {step.name}", force=force)
        for task in tasks:
            if step in task.rows.values() and set(task.rows.values()).isdisjoint(steps[number:]):
                print_results(task.read_results())


def _run_step(step: Step[Any], title: str, *, force: bool) -> None:
    if not force and step.is_done:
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

"""The commands of project.yml: each does the unfinished steps of one stage, or of them all."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil
import torch
from wasabi import msg

from ...errors import MrlError
from ...extras import format_install
from ..report.terminal import print_results
from .estimate import expect_seconds, print_estimate
from .new_project import find_checkout
from .plan import Plan, TaskPlan, Workflow, order_steps
from .project import LOG
from .running import run_steps
from .stages.library_wheel import BuildLibraryWheel
from .steps import Step
from .summary import summarise
from .variables import Stage, Variables

_STUDIED = "mbert,hebert,alephbert,bertic"
_MAX_USUAL_JOBS = 4
_BYTES_A_JOB = 6e9
"""Enough for a large encoder, with some to spare."""


def plan_stage(stage: Stage, variables: Variables) -> Plan:
    if stage in (Stage.ESTIMATE, Stage.STUDIES):
        studied = {"encoders": variables.encoders or _STUDIED, "tasks": "all"}
        return Workflow(variables.model_copy(update=studied), "paper").plan_evaluation()
    if stage == Stage.DISTIL:
        return Workflow(variables, "distil").plan_students()
    workflow = Workflow(variables)
    return workflow.plan_pretraining() if stage == Stage.PRETRAIN else workflow.plan_evaluation()


def run_stage(stage: Stage, variables: Variables) -> None:
    if stage in (Stage.WHEELS, Stage.PIPELINES):
        return _package(stage, variables)
    plan = plan_stage(stage, variables)
    if stage == Stage.ESTIMATE:
        return print_estimate(plan.tasks, _count_jobs(stage, variables), force=variables.force)
    steps = [step for step in order_steps(plan.goals) if stage.is_whole or step.stage == stage]
    _run(stage, variables, steps, plan.tasks)
    for task in plan.tasks:
        if not set(task.rows.values()).isdisjoint(steps):
            print_results(task.read_results())
    if stage in (Stage.DISTIL, Stage.PRETRAIN):
        _check_outcome(plan.goals, "scored", strict=True)
    elif stage.is_whole or stage == Stage.SUMMARY:
        summarise(plan, force=variables.force)
        _check_outcome(plan.goals, "scored", strict=variables.strict)
    return None


def _run(
    stage: Stage, variables: Variables, steps: list[Step[Any]], tasks: Sequence[TaskPlan] = ()
) -> None:
    for step in steps if variables.force else ():
        step.is_done = False
    # Pre-training is one long step, whose losses are its progress.
    log = LOG if stage.is_whole and stage != Stage.PRETRAIN else None
    jobs = _count_jobs(stage, variables)
    run_steps(expect_seconds(steps, tasks), log, jobs=jobs, n_cores=torch.get_num_threads())


def _count_jobs(stage: Stage, variables: Variables) -> int:
    """Tuning and distillation are a few long steps, which are better off with every core."""
    is_many = stage in (Stage.EVALUATION, Stage.ESTIMATE, Stage.STUDIES)
    if variables.jobs or not is_many or variables.tuning != "frozen" or variables.gpu_id >= 0:
        return variables.jobs or 1
    by_memory = int(psutil.virtual_memory().total / _BYTES_A_JOB)
    return max(min(torch.get_num_threads(), by_memory, _MAX_USUAL_JOBS), 1)


def _package(stage: Stage, variables: Variables) -> None:
    """It trains and scores only what is packaged, and so no baseline."""
    if stage == Stage.WHEELS:
        wheels = list(Workflow(variables).plan_wheels())
    elif ((clone := find_checkout() or Path.cwd()) / "scripts" / "ready_pipelines").is_dir():
        sys.path.append(str(clone))
        wheels = import_module("scripts.ready_pipelines.plan").plan_distributions(variables)
    else:
        raise MrlError("The ready pipelines' recipe is not installed. Run this in a clone.")
    _run(stage, variables, order_steps([library := BuildLibraryWheel(), *wheels]))
    _check_outcome(wheels, "packaged", strict=variables.strict)
    for wheel in (wheel for wheel in wheels if wheel.is_done):
        print(format_install(*(step.outputs[0].as_posix() for step in (library, wheel))))


def _check_outcome(steps: Sequence[Step[Any]], verb: str, *, strict: bool) -> None:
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

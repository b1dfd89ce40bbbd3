"""The commands of project.yml: each does the unfinished steps of one stage, or of them all."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from ...errors import MrlError
from ...extras import format_install
from ..report.terminal import print_results
from .new_project import find_checkout
from .plan import Plan, Workflow, order_steps
from .project import LOG
from .running import run_steps
from .running.workers import count_usual_jobs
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
        return _package(list(Workflow(variables).plan_wheels()), variables)
    if stage == Stage.PIPELINES:
        return _package(_plan_ready_pipelines(variables), variables)
    plan = plan_stage(stage, variables)
    if stage == Stage.ESTIMATE:
        return print_estimate(plan, _count_jobs(stage, variables), force=variables.force)
    is_whole = stage in (Stage.EVALUATION, Stage.STUDIES, Stage.DISTIL, Stage.PRETRAIN)
    steps = [step for step in order_steps(plan.goals) if is_whole or step.stage == stage]
    # Pre-training is one long step, whose losses are its progress.
    log = LOG if is_whole and stage != Stage.PRETRAIN else None
    run_steps(steps, plan.tasks, log, force=variables.force, jobs=_count_jobs(stage, variables))
    for task in plan.tasks:
        if not set(task.rows.values()).isdisjoint(steps):
            print_results(task.read_results())
    if stage in (Stage.DISTIL, Stage.PRETRAIN):
        check_outcome(plan.goals, "scored", strict=True)
    elif is_whole or stage == Stage.SUMMARY:
        summarise(plan, "full" if stage == Stage.STUDIES else variables.size, force=variables.force)
        check_outcome(plan.goals, "scored", strict=variables.strict)
    return None


def _count_jobs(stage: Stage, variables: Variables) -> int:
    """Tuning and distillation are a few long steps, which are better off with every core."""
    is_many = stage in (Stage.EVALUATION, Stage.ESTIMATE, Stage.STUDIES)
    is_light = variables.tuning == "frozen" and variables.gpu_id < 0
    return variables.jobs or (count_usual_jobs() if is_many and is_light else 1)


def _plan_ready_pipelines(variables: Variables) -> list[Step[Any]]:
    clone = find_checkout() or Path.cwd()
    if not (clone / "scripts" / "ready_pipelines").is_dir():
        raise MrlError("The ready pipelines' recipe is not installed. Run this in a clone.")
    sys.path.append(str(clone))
    return import_module("scripts.ready_pipelines.plan").plan_distributions(variables)


def _package(wheels: Sequence[Step[Any]], variables: Variables) -> None:
    """It trains and scores only what is packaged, and so no baseline."""
    steps = order_steps([library := BuildLibraryWheel(), *wheels])
    run_steps(steps, [], LOG, force=variables.force, jobs=variables.jobs or 1)
    check_outcome(wheels, "packaged", strict=variables.strict)
    for wheel in (wheel for wheel in wheels if wheel.is_done):
        print(format_install(*(step.outputs[0].as_posix() for step in (library, wheel))))

"""All the steps of a run, and the rows of results that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..errors import MrlError
from .encoders import checkpoint_step
from .planner import Planner
from .presets import Model
from .pretraining import pretraining_steps
from .settings import Settings
from .steps import Step


@dataclass(frozen=True)
class Plan:
    results: dict[str, dict[str, Step]]
    """For each task, the step that scores each system: the encoders, then any baselines."""
    model_wheels: list[Step] = field(default_factory=list)
    left_out: list[dict[str, str]] = field(default_factory=list)
    """Encoders that a task's language rules out: `task`, `system`, `cause` and `remedy`."""

    @property
    def goals(self) -> list[Step]:
        return [step for systems in self.results.values() for step in systems.values()]


def steps_for(goals: list[Step], stage: str) -> list[Step]:
    """The steps of one stage that these goals need, each after its own needs."""
    steps = dict.fromkeys(step for goal in goals for step in goal.with_needs())
    return [step for step in steps if step.stage == stage]


def make_plan(compared: Sequence[Settings]) -> Plan:
    shared: dict[tuple[str, str], Step] = {}
    planners = [Planner(settings, shared) for settings in compared]
    plan = Plan({})
    for task, spec in compared[0].tasks.items():
        systems = plan.results[task] = {}
        lang, is_ready_made = spec.get("lang", "xx"), "checkpoints" in spec
        for planner in () if is_ready_made else planners:
            encoder = planner.settings.encoder
            if encoder.languages and lang not in (*encoder.languages, "xx"):
                cause = (
                    f"The preset {encoder.label} is for {', '.join(encoder.languages)}, not {lang}."
                )
                remedy = f"To run it all the same, name it as {encoder.source}."
                row = {"task": task, "system": planner.settings.system}
                plan.left_out.append(row | {"cause": cause, "remedy": remedy})
                continue
            systems |= planner.encoder_results(task)
            plan.model_wheels.extend(planner.wheels(task))
        if systems or is_ready_made or compared[0].baselines:
            systems |= planners[0].baseline_results(task)
    return plan


def plan_students(settings: Settings) -> Plan:
    """For each task that has a student, the steps that score it and its teacher."""
    planner = Planner(settings, {})
    results = {}
    for task in _treebank_tasks(settings):
        teachers = planner.runs(task, planner.encoder())
        results[task] = planner.result(list(map(planner.student, teachers))) | planner.result(
            teachers
        )
    return Plan(results)


def plan_pretraining(settings: Settings) -> Plan:
    """The steps that score a new encoder, and the same network with random weights."""
    task, *_ = _treebank_tasks(settings)
    results: dict[str, Step] = {}
    shared: dict[tuple[str, str], Step] = {}
    for training in pretraining_steps(settings, Planner(settings, shared).text(task)):
        model = Model(training.outputs[0].parent.as_posix(), training.name)
        encoder = replace(checkpoint_step(model, "encoder"), stage="train", needs=[training])
        encoder.name += "-encoder"
        planner = Planner(replace(settings, encoder=model), shared)
        results |= planner.result(planner.runs(task, encoder))
    return Plan({task: results})


def _treebank_tasks(settings: Settings) -> list[str]:
    having = [name for name, spec in settings.known_tasks.items() if spec.get("student")]
    if not (tasks := [task for task in settings.tasks if task in having]):
        choices = ", ".join(having)
        raise MrlError(f"None of these tasks has a student. Choose {choices}, or set `treebank`.")
    return tasks

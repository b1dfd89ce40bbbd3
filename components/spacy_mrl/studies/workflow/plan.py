"""All the steps of a run, and the rows of results that they lead to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import MrlError, check_choice
from ...formats.yaml_files import read_entries, read_sections
from ...training.encoder.presets import Model, make_label, resolve_model, resolve_models
from ..pretrain.recipe import make_recipe
from ..results.folder import NotRun, SystemResult, TaskResults
from .planner import Planner
from .project import PROJECT, TASKS, TUNINGS, Tuning
from .stages.encoders import FetchPeerVocabulary, PretrainEncoder
from .stages.package import BuildModelWheel
from .stages.score import ResultStep
from .steps import Step
from .tasks import import_kinds, parse_task
from .tasks.task import Rows, Task
from .tasks.trained import TrainedTask
from .variables import Stage, Variables, split_names


class _Pattern(NamedTuple):
    """An entry of tasks.yml that the variable of the same name fills in."""

    kind: str
    title: str
    files: str


_PATTERNS = {
    "treebank": _Pattern("treebank", "Morphemes", "CoNLL-U files"),
    "entities": _Pattern("labelled-entities", "Entities", "labelled files"),
}


class TaskPlan(NamedTuple):
    task: Task[Any]
    rows: Rows
    """The encoders, then any baselines."""

    def read_results(self) -> TaskResults:
        results = TaskResults(self.task.heading.task, self.task.heading.title)
        for system, step in self.rows.items():
            if obstacle := step.obstacle():
                results.systems.append(NotRun.of(results.name, system, obstacle))
            else:
                results.systems.append(SystemResult.read(system, step.path))
        return results


@dataclass
class Plan:
    size: str
    tasks: list[TaskPlan]
    left_out: list[NotRun] = field(default_factory=list)
    """Encoders that a task's language rules out."""

    @property
    def goals(self) -> list[ResultStep]:
        return [step for task in self.tasks for step in task.rows.values()]


def order_steps(goals: Iterable[Step[Any]]) -> list[Step[Any]]:
    """These and all that they need, stage by stage."""
    steps = dict.fromkeys(step for goal in goals for step in goal.with_needs())
    return sorted(steps, key=lambda step: list(Stage).index(step.stage))


class Workflow:
    """The variables of a run, checked against the project's files."""

    def __init__(self, variables: Variables, name: str = "evaluate") -> None:
        self._size = _choose_size(variables.size, name)
        variables = variables.model_copy(update={"size": self._size})
        known, self._tasks = _read_tasks(variables)
        tunings = read_sections(TUNINGS, Tuning)
        tuning = tunings[check_choice("tuning", variables.tuning, tunings)]
        if variables.text and not Path(variables.text).expanduser().exists():
            raise MrlError(f"Expected `text` to be a file or a folder, got {variables.text}.")
        models = resolve_models(split_names(variables.encoders or variables.encoder), "encoder")
        if not models:
            raise MrlError("Expected an encoder, such as mbert.")
        taken = ["baseline", "small"]
        taken += (model.label + end for model in models for end in ("", tuning.suffix))
        baselines = []
        for source in (str(Path(name).expanduser()) for name in split_names(variables.baselines)):
            taken.append(make_label(source, taken))
            baselines.append(Model(source, taken[-1]))
        first = Planner(variables, name, known, models[0], tuning, baselines)
        self._planners = [replace(first, encoder=model) for model in models]

    def plan_evaluation(self) -> Plan:
        plan, first = Plan(self._size, []), self._planners[0]
        for task in self._tasks:
            rows: Rows = {}
            for planner in self._planners if task.uses_encoder else ():
                if left_out := _rule_out(task, planner):
                    plan.left_out.append(left_out)
                else:
                    rows |= task.plan(planner)
            if rows or first.baselines or not task.uses_encoder:
                rows |= task.plan_baselines(first)
            plan.tasks.append(TaskPlan(task, rows))
        return plan

    def plan_wheels(self) -> Iterator[BuildModelWheel]:
        self.plan_evaluation()  # so that each step has the name that it has there
        for task in (task for task in self._tasks if isinstance(task, TrainedTask)):
            for planner in (p for p in self._planners if not _rule_out(task, p)):
                for training in task.plan_trainings(planner):
                    score = task.plan_score(planner, planner.system, training)
                    yield planner.add(BuildModelWheel(score.name, score, planner.system))

    def plan_students(self) -> Plan:
        """For each task that has a student, its row and its teacher's."""
        planner, tasks = self._planners[0], self._list_tasks_with_students()
        name = planner.variables.student
        over = resolve_model(name, "encoder") if name else None
        plans = [TaskPlan(t, t.plan_student(planner, over) | t.plan(planner)) for t in tasks]
        return Plan(self._size, plans)

    def plan_pretraining(self) -> Plan:
        """The rows of a new encoder, and of the same network with random weights."""
        planner, task = self._planners[0], self._list_tasks_with_students()[0]
        variables, rows = planner.variables, Rows()
        size, seed = variables.vocab_size or None, variables.seeds[0]
        recipe = make_recipe(variables.preset, vocab_size=size, seed=seed)
        text, peer = task.plan_text(planner), FetchPeerVocabulary("mbert-vocabulary")
        for suffix, own in {"": recipe, "-random": replace(recipe, epochs=0)}.items():
            name = f"pretrained-{variables.preset}{suffix}"
            step = planner.add(PretrainEncoder(name, own, text, peer, variables.gpu_id))
            encoder = Model(step.folder.as_posix(), step.name)
            rows |= task.plan(replace(planner, encoder=encoder, made_by=step))
        return Plan(self._size, [TaskPlan(task, rows)])

    def _list_tasks_with_students(self) -> list[TrainedTask]:
        known = self._planners[0].tasks.values()
        having = [task for task in known if isinstance(task, TrainedTask) and task.student]
        if not (chosen := [task for task in having if task in self._tasks]):
            choices = ", ".join(task.name for task in having)
            raise MrlError(
                f"None of these tasks has a student. Choose {choices}, or set `treebank`."
            )
        return chosen


def _choose_size(given: str, workflow: str) -> str:
    """The size that project.yml has is for the other workflows: `paper` takes only an override."""
    if workflow != "paper":
        return "quick" if given == "auto" else given
    usual = read_entries(PROJECT).get("vars", {}).get("size")
    return "full" if given in ("auto", usual) else given


def _rule_out(task: Task[Any], planner: Planner) -> NotRun | None:
    source, label, languages, _ = planner.encoder
    if not languages or task.lang in (*languages, "xx"):
        return None
    cause = f"The preset {label} is for {', '.join(languages)}, not {task.lang}."
    remedy = f"To run it all the same, name it as {source}."
    return NotRun(task=task.heading.task, system=planner.system, cause=cause, remedy=remedy)


def _read_tasks(variables: Variables) -> tuple[dict[str, Task[Any]], Sequence[Task[Any]]]:
    """All of them, and the chosen ones. A user's own data takes the place of the default ones."""
    import_kinds()
    entries = read_entries(TASKS)
    # In a project from before `entities` was a variable, a task may have that name.
    patterns = {
        name: entries.pop(name)
        for name, pattern in _PATTERNS.items()
        if isinstance(entry := entries.get(name), dict)
        and (name == "treebank" or entry.get("kind") == pattern.kind)
    }
    known = {name: parse_task(name, entry) for name, entry in entries.items()}
    own = []
    for variable in (name for name in _PATTERNS if getattr(variables, name)):
        own.append(task := _make_own_task(variable, variables, patterns.get(variable), known))
        known[task.name] = task
    if variables.tasks == "default":
        names = [] if own else [name for name, task in known.items() if task.default]
    else:
        names = list(known) if variables.tasks == "all" else split_names(variables.tasks)
    names = [check_choice("task", name, known) for name in names]
    if not names and not own:
        raise MrlError(f"No task was chosen. Set `tasks` to all, or some of {', '.join(known)}.")
    chosen: dict[str, Task[Any]] = {}
    for task in (*map(known.__getitem__, names), *own):
        if (other := chosen.setdefault(task.heading.task, task)) is not task:
            raise task.fault("lang", f"its results would take the name of those of {other.name}")
    return known, list(chosen.values())


def _make_own_task(
    variable: str, variables: Variables, entry: Any, known: dict[str, Task[Any]]
) -> Task[Any]:
    pattern = _PATTERNS[variable]
    if not (folder := Path(getattr(variables, variable)).expanduser()).is_dir():
        raise MrlError(f"Expected `{variable}` to be a folder of {pattern.files}, got {folder}.")
    if not isinstance(entry, dict):
        raise MrlError(f"{TASKS} has no entry {variable}, which that variable needs.")
    shared = {key: value for key, value in entry.items() if key != "by_language"}
    own = {
        **entry.get("by_language", {}).get(variables.lang, {}),
        "title": f"{pattern.title}, {folder.resolve().name}",
        "lang": variables.lang,
        "folder": folder,
        "chosen_by": {variable: str(folder), "lang": variables.lang},
    }
    task = parse_task(variable, shared | own)
    return task.model_copy(update={"name": make_label(str(folder), known)})

"""All the steps of a run, and the rows of results that they lead to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ..errors import MrlError
from .assets import ASSETS, asset_step, treebank_step
from .corpora import corpus_step
from .encoders import checkpoint_step
from .means import mean_step
from .presets import Model, resolve_model
from .pretraining import pretraining_steps
from .project_files import CONFIGS, read_project_file
from .runs import Run, with_fold
from .scores import score_step
from .serbian_study import gender_step, names_step, sentences_step
from .settings import Settings
from .silver import silver_step
from .steps import Step
from .training import training_step
from .unlabelled import text_step
from .wheels import library_wheel_step, model_wheel_step


@dataclass(frozen=True)
class Plan:
    results: dict[str, dict[str, Step]]
    """For each task, the step that scores each system: the encoder, then any baseline."""
    model_wheels: list[Step]
    library_wheel: Step

    def steps(self, stage: str) -> list[Step]:
        goals = [step for systems in self.results.values() for step in systems.values()]
        return steps_for([*goals, self.library_wheel, *self.model_wheels], stage)


def steps_for(goals: list[Step], stage: str) -> list[Step]:
    """The steps of one stage that these goals need, each after its own needs."""
    steps = dict.fromkeys(step for goal in goals for step in _with_needs(goal))
    return [step for step in steps if step.stage == stage]


def make_plan(settings: Settings) -> Plan:
    planner = _Planner(settings)
    encoder = checkpoint_step(Model(settings.encoder, settings.encoder_label), "encoder")
    results = {}
    wheels = []
    for task, spec in settings.tasks.items():
        if "corpus" not in spec:
            probe = planner.name_probes if "sentences" in spec else planner.gender_probe
            results[task] = probe(task, encoder)
            continue
        ours = planner.runs(task, encoder)
        baseline = planner.runs(spec.get("variant_of", task), None)
        results[task] = {runs[0].system: planner.result(runs) for runs in (ours, baseline)}
        wheels += [model_wheel_step(run, planner.training(run)) for run in ours]
    return Plan(results, wheels, library_wheel_step())


def plan_students(settings: Settings) -> dict[str, dict[str, Step]]:
    """For each task that has a student, the steps that score it and its teacher."""
    planner = _Planner(settings)
    encoder = checkpoint_step(Model(settings.encoder, settings.encoder_label), "encoder")
    results = {}
    for task in _treebank_tasks(settings):
        teachers = planner.runs(task, encoder)
        students = list(map(planner.student, teachers))
        results[task] = {runs[0].system: planner.result(runs) for runs in (students, teachers)}
    return results


def plan_pretraining(settings: Settings) -> dict[str, dict[str, Step]]:
    """The steps that score a new encoder, and the same network with random weights."""
    task, *_ = _treebank_tasks(settings)
    results = {}
    shared: dict[tuple[str, str], Step] = {}
    for training in pretraining_steps(settings, _Planner(settings, shared).text(task)):
        model = Model(training.outputs[0].parent.as_posix(), training.name)
        encoder = replace(checkpoint_step(model, "encoder"), stage="train", needs=[training])
        encoder.name += "-encoder"
        own = replace(settings, encoder=model.source, encoder_label=model.label)
        planner = _Planner(own, shared)
        results[own.system] = planner.result(planner.runs(task, encoder))
    return {task: results}


def _treebank_tasks(settings: Settings) -> list[str]:
    having = [name for name, spec in settings.known_tasks.items() if spec.get("student")]
    if not (tasks := [task for task in settings.tasks if task in having]):
        choices = ", ".join(having)
        raise MrlError(f"None of these tasks has a student. Choose {choices}, or set `treebank`.")
    return tasks


class _Planner:
    """Makes each step once, however many tasks need it."""

    def __init__(
        self, settings: Settings, steps: dict[tuple[str, str], Step] | None = None
    ) -> None:
        self.settings = settings
        self._steps = {} if steps is None else steps

    def runs(self, task: str, encoder: Step | None) -> list[Run]:
        return [
            Run(self.settings, task, seed, fold, self._corpus(task, fold), encoder)
            for fold in map(str, self.settings.known_tasks[task].get("folds", [""]))
            for seed in self.settings.seeds
        ]

    def training(self, run: Run) -> Step:
        segmenter = None
        if run.encoder and (task := run.spec.get("segmenter")):
            (source,) = (r for r in self.runs(task, run.encoder) if r.seed == run.seed)
            segmenter = self.training(source)
        return self._once(training_step(run, segmenter))

    def student(self, teacher: Run) -> Run:
        name = self.settings.run_name(teacher.task, "silver", [teacher.seed])
        size = teacher.spec["student"]["sizes"][self.settings.size]["unlabelled"]
        text = self.text(teacher.task)
        silver = silver_step(name, teacher, self.training(teacher), text, size)
        return replace(teacher, encoder=None, silver=silver)

    def text(self, task: str) -> Step:
        """What configs/texts.yml lists for the task's language, and the user's own."""
        lang = self.settings.known_tasks[task]["lang"]
        listed = read_project_file(CONFIGS / "texts.yml").get(lang, {})
        if not listed and not self.settings.text:
            raise MrlError(f"There is no unlabelled text for {task}. Set `text` to your own.")
        tasks = dict.fromkeys([task, *listed.get("corpora", ())])
        corpora = [run.corpus for name in tasks for run in self.runs(name, None)]
        files = [ASSETS / name for name in listed.get("files", ())]
        assets = [self._once(asset_step(Path(name).parts[0])) for name in listed.get("files", ())]
        own = [Path(self.settings.text).expanduser()] if self.settings.text else []
        return self._once(text_step(task, lang, list(dict.fromkeys(corpora)), files + own, assets))

    def result(self, runs: list[Run]) -> Step:
        scores = [self._once(score_step(run, self.training(run))) for run in runs]
        return scores[0] if len(runs) == 1 else self._once(mean_step(runs, scores))

    def gender_probe(self, task: str, encoder: Step) -> dict[str, Step]:
        settings = self.settings
        if settings.masked_lm != settings.encoder:
            model = Model(settings.masked_lm, settings.encoder_label)
            encoder = self._once(checkpoint_step(model, "masked-LM"))
        return {settings.encoder_label: gender_step(settings, task, encoder)}

    def name_probes(self, task: str, encoder: Step) -> dict[str, Step]:
        """The pipelines of the task that `trained_by` names, then any ready checkpoints."""
        spec = self.settings.known_tasks[task]
        files = [*spec["sentences"]["text"], *chain.from_iterable(spec["sentences"]["gold"])]
        assets = {name: self._once(asset_step(name)) for name in (Path(f).parts[0] for f in files)}
        sentences = self._once(sentences_step(self.settings, task, assets))
        systems: dict[str, tuple[Step, str]] = {}
        for ours in (encoder, None) if "trained_by" in spec else ():
            run = self.runs(spec["trained_by"], ours)[0]
            systems[run.system] = self.training(run), ""
        for name in spec.get("checkpoints", ()):
            model = resolve_model(name, "token-classification")
            ready = self._once(checkpoint_step(model, "token-classification"))
            systems |= {f"{model.label}-{way}": (ready, way) for way in ("first", "every")}
        return {
            system: names_step(self.settings, task, system, sentences, *model)
            for system, model in systems.items()
        }

    def _corpus(self, task: str, fold: str) -> Step:
        spec = self.settings.known_tasks[task]
        if "folder" in spec:
            folder = Path(spec["folder"])
            source = treebank_step(task, folder)
        else:
            folder, source = ASSETS / spec["asset"], asset_step(spec["asset"])
        name = with_fold(spec.get("variant_of", task), fold)
        corpus = spec["corpus"] | ({"fold": fold} if fold else {})
        return self._once(corpus_step(name, corpus, folder, self._once(source)))

    def _once(self, step: Step) -> Step:
        return self._steps.setdefault((step.stage, step.name), step)


def _with_needs(step: Step) -> Iterator[Step]:
    for need in step.needs:
        yield from _with_needs(need)
    yield step

"""Make the steps that a task needs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..errors import MrlError
from .assets import ASSETS, asset_step, treebank_step
from .corpora import corpus_step
from .encoders import checkpoint_step
from .means import mean_step
from .presets import Model, resolve_model
from .project_files import CONFIGS, read_project_file
from .ready_pipelines import pipeline_step, ready_score_step
from .runs import Run, with_fold
from .scores import score_step
from .serbian_study import gender_step, names_step, sentences_step
from .settings import Settings
from .silver import silver_step
from .steps import Step
from .training import training_step
from .unlabelled import text_step
from .wheels import model_wheel_step


class Planner:
    """Makes each step once, however many tasks need it."""

    def __init__(self, settings: Settings, steps: dict[tuple[str, str], Step]) -> None:
        self.settings = settings
        self._steps = steps

    def encoder(self) -> Step:
        return self._once(checkpoint_step(self.settings.encoder, "encoder"))

    def encoder_results(self, task: str) -> dict[str, Step]:
        settings, spec = self.settings, self.settings.known_tasks[task]
        if "corpus" in spec or "trained_by" in spec:
            return self._trained_result(task, self.encoder())
        checkpoint = self.encoder()
        if settings.masked_lm.source != settings.encoder.source:
            checkpoint = self._once(checkpoint_step(settings.masked_lm, "masked-LM"))
        return {settings.encoder.label: gender_step(settings, task, checkpoint)}

    def baseline_results(self, task: str) -> dict[str, Step]:
        """What no encoder changes: ready checkpoints, the stock baseline and ready pipelines."""
        spec = self.settings.known_tasks[task]
        systems: dict[str, Step] = {}
        for name in spec.get("checkpoints", ()):
            model = resolve_model(name, "token-classification")
            ready = self._once(checkpoint_step(model, "token-classification"))
            for way in ("first", "every"):
                systems |= self._name_probe(task, f"{model.label}-{way}", ready, way)
        if "corpus" in spec or "trained_by" in spec:
            systems |= self._trained_result(task, None)
        if "sentences" in spec or spec.get("corpus", {}).get("format") == "columns":
            for model in self.settings.baselines:
                systems |= self._ready_result(task, model)
        return systems

    def wheels(self, task: str) -> list[Step]:
        runs = (
            self.runs(task, self.encoder()) if "corpus" in self.settings.known_tasks[task] else []
        )
        return [model_wheel_step(run, self._score(run)) for run in runs]

    def runs(self, task: str, encoder: Step | None) -> list[Run]:
        return [
            Run(self.settings, task, seed, fold, self._corpus(task, fold), encoder)
            for fold in self._folds(task)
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

    def result(self, runs: list[Run]) -> dict[str, Step]:
        first = runs[0]
        return self._mean(
            first.task, first.system, self.settings.seeds, list(map(self._score, runs))
        )

    def _score(self, run: Run) -> Step:
        return self._once(score_step(run, self.training(run)))

    def _mean(
        self, task: str, system: str, seeds: Sequence[int], scores: list[Step]
    ) -> dict[str, Step]:
        if len(scores) == 1:
            return {system: scores[0]}
        return {system: self._once(mean_step(self.settings, task, system, seeds, scores))}

    def _trained_result(self, task: str, encoder: Step | None) -> dict[str, Step]:
        """A task's scores or, for the NER probe, those of the pipeline that `trained_by` names."""
        spec = self.settings.known_tasks[task]
        if "corpus" in spec:
            return self.result(
                self.runs(task if encoder else spec.get("variant_of", task), encoder)
            )
        run = self.runs(spec["trained_by"], encoder)[0]
        return self._name_probe(task, run.system, self.training(run))

    def _ready_result(self, task: str, model: Model) -> dict[str, Step]:
        spec, pipeline = self.settings.known_tasks[task], self._once(pipeline_step(model))
        if "sentences" in spec:
            return self._name_probe(task, model.label, pipeline)
        scores = [
            ready_score_step(
                self.settings, task, fold, model.label, self._corpus(task, fold), pipeline
            )
            for fold in self._folds(task)
        ]
        return self._mean(task, model.label, [0], scores)

    def _name_probe(
        self, task: str, system: str, model: Step, decoding: str = ""
    ) -> dict[str, Step]:
        spec = self.settings.known_tasks[task]["sentences"]
        files = [*spec["text"], *chain.from_iterable(spec["gold"])]
        assets = {name: self._once(asset_step(name)) for name in (Path(f).parts[0] for f in files)}
        sentences = self._once(sentences_step(self.settings, task, assets))
        return {system: names_step(self.settings, task, system, sentences, model, decoding)}

    def _folds(self, task: str) -> list[str]:
        return list(map(str, self.settings.known_tasks[task].get("folds", [""])))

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

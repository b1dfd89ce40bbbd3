"""The Serbian probes."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import model_validator

from ....formats.templates import load_templates
from ....training.encoder.presets import Model, is_preset, make_label, resolve_model
from ...results.kinds import Header
from ..planner import Planner
from ..project import LocalPath
from ..stages.checkpoints import FetchCheckpoint, FindPipeline
from ..stages.probe import ProbeGender, ProbeMorphology, ProbeNames
from ..stages.probe_sentences import CountNames, MakeSentences, NameCounts, SentenceSources
from ..stages.score import ResultStep
from ..stages.train import TrainPipeline
from .task import Rows, Task
from .trained import TrainedTask


class _ProbeTask(Task[NameCounts]):
    names: LocalPath | None = None
    frequencies: LocalPath | None = None

    def find_own(self, key: str) -> Path | None:
        return getattr(self, key) and self.find_file(key, getattr(self, key))


class GenderProbeTask(_ProbeTask):
    kind = "gender-probe"

    lang: str = "sr"
    script: Literal["latin", "cyrillic"] = "latin"
    templates: LocalPath | None = None
    counted_in: list[str] = []
    """Serbian text under assets/, for the names' frequencies if no table of them is given."""

    @property
    def heading(self) -> Header:
        """An entry that was turned to another language is no longer called Serbian."""
        if self.lang == "sr" or not self.name.startswith("sr-"):
            return super().heading
        title = f"Masked-gender probe, {self.lang}" if "Serbian" in self.title else self.title
        return Header(task=self.lang + self.name.removeprefix("sr"), title=title or self.name)

    def plan(self, planner: Planner) -> Rows:
        templates, names = self.find_own("templates"), self.find_own("names")
        if self.lang not in (language := load_templates(templates).language, "xx"):
            raise self.fault("lang", f"the templates are in {language}, not {self.lang}")
        if language != "sr" and not names:
            raise self.fault("names", f"the package's names are Serbian. Give a list in {language}")
        label, seeds = planner.encoder.label, planner.variables.seeds[:1]
        step = ProbeGender(
            planner.name_run(self.heading.task, label, seeds),
            self.make_header(planner, label, seeds),
            self.script,
            self.find_own("frequencies"),
            _fetch_masked_lm(planner),
            templates,
            names,
            self.choose_size(planner),
        )
        if self.counted_in and language == "sr" and not self.frequencies:
            assets = planner.fetch_assets(self.counted_in, self.name, "counted_in")
            counted = CountNames(f"{self.name}-counts", assets, self.counted_in, names)
            step.counted = planner.add(counted)
        return {label: planner.add(step)}


def _fetch_masked_lm(planner: Planner) -> FetchCheckpoint:
    """The encoder itself, unless its preset has another model to fill masks."""
    encoder = planner.encoder
    model = resolve_model(encoder.label, "masked-LM") if is_preset(encoder.label) else encoder
    is_same = model.source == encoder.source
    return planner.fetch_encoder() if is_same else planner.fetch_checkpoint(model, "masked-LM")


Tagger = TrainPipeline | FindPipeline | FetchCheckpoint


class _SentenceProbeTask(_ProbeTask):
    sentences: SentenceSources
    trained_by: str = ""
    """The task whose pipelines are probed."""
    also_trained_by: list[str] = []
    """More such tasks, for a row each."""
    pipelines: list[str] = []
    script: Literal["latin", "cyrillic", "both"] = "latin"

    @abstractmethod
    def draft_probe(
        self, name: str, header: Header, sentences: MakeSentences, tagger: Any
    ) -> ResultStep: ...

    @property
    def uses_encoder(self) -> bool:
        return bool(self.trained_by)

    def plan(self, planner: Planner) -> Rows:
        trainings = self._trainer(planner).plan_trainings(planner)
        rows = self._plan_row(planner, planner.system, trainings)
        for name in self.also_trained_by:
            task = planner.find_task(TrainedTask, name, self.name, "also_trained_by")
            system = f"{planner.system}-{name}"
            rows |= self._plan_row(planner, system, task.plan_trainings(planner))
        return rows

    def plan_baselines(self, planner: Planner) -> Rows:
        rows: Rows = {}
        if self.trained_by and (stock := self._trainer(planner).plan_stock_trainings(planner)):
            rows |= self._plan_row(planner, "baseline", stock)
        listed = (Model(source, make_label(source, [])) for source in self.pipelines)
        for model in (*listed, *planner.baselines):
            step = self.draft(planner, model.label, planner.find_pipeline(model))
            rows[model.label] = planner.add(step)
        return rows

    def draft(self, planner: Planner, system: str, tagger: Tagger) -> Any:
        seeds, fold = planner.variables.seeds[:1], ""
        if isinstance(tagger, TrainPipeline):
            seeds, fold = [tagger.seed], tagger.corpus.fold
        name = planner.name_run(self.name, system, seeds, fold)
        header = self.make_header(planner, system, seeds)
        return self.draft_probe(name, header, self._plan_sentences(planner), tagger)

    def _trainer(self, planner: Planner) -> TrainedTask:
        return planner.find_task(TrainedTask, self.trained_by, self.name, "trained_by")

    def _plan_row(self, planner: Planner, system: str, trainings: Sequence[TrainPipeline]) -> Rows:
        probes = [planner.add(self.draft(planner, system, training)) for training in trainings]
        return self.plan_mean(planner, system, planner.variables.seeds, probes)

    def _plan_sentences(self, planner: Planner) -> MakeSentences:
        listed, names = self.sentences, self.find_own("names")
        paths = [*listed.text, *listed.frames, *chain.from_iterable(listed.gold)]
        assets = planner.fetch_assets(paths, self.name, "sentences")
        own = [self.find_file("sentences.own_text", path) for path in listed.own_text]
        name, size = planner.name_run(listed.name, ""), self.choose_size(planner)
        return planner.add(MakeSentences(name, assets, listed, own, names, size))


class NerProbeTask(_SentenceProbeTask):
    kind = "ner-probe"

    checkpoints: list[str] = []

    @model_validator(mode="after")
    def _has_taggers(self) -> Self:
        if not (self.trained_by or self.checkpoints or self.pipelines):
            raise ValueError("expected `trained_by`, `checkpoints` or `pipelines`.")
        return self

    @property
    def uses_encoder(self) -> bool:
        return bool(self.trained_by) and not self.checkpoints

    def draft_probe(
        self, name: str, header: Header, sentences: MakeSentences, tagger: Any
    ) -> ResultStep:
        frequencies = self.find_own("frequencies")
        return ProbeNames(name, header, self.script, frequencies, sentences, tagger, "")

    def plan_baselines(self, planner: Planner) -> Rows:
        rows: Rows = {}
        for model in (resolve_model(name, "token-classification") for name in self.checkpoints):
            checkpoint = planner.fetch_checkpoint(model, "token-classification")
            for decoding in ("first", "every"):
                step = self.draft(planner, system := f"{model.label}-{decoding}", checkpoint)
                rows[system] = planner.add(replace(step, decoding=decoding))
        return rows | super().plan_baselines(planner)


class MorphologyProbeTask(_SentenceProbeTask):
    kind = "morphology-probe"

    @model_validator(mode="after")
    def _has_taggers(self) -> Self:
        if not (self.trained_by or self.pipelines):
            raise ValueError("expected `trained_by` or `pipelines`.")
        return self

    def draft_probe(
        self, name: str, header: Header, sentences: MakeSentences, tagger: Any
    ) -> ResultStep:
        return ProbeMorphology(name, header, self.script, None, sentences, tagger)

"""The Serbian probes, as steps."""

from dataclasses import dataclass
from pathlib import Path

from ...probes.driver import run_probe
from ...probes.gender.probe import GenderProbe, read_questionnaire
from ...probes.morphology.probe import MorphologyProbe
from ...probes.names.lists import read_frequencies
from ...probes.ner.probe import NerProbe
from ...probes.ner.taggers import CheckpointTagger, PipelineTagger
from ..project import ANSWER_CACHE
from ..steps import MODEL_CODE
from ..variables import Stage
from .checkpoints import FetchCheckpoint, FindPipeline
from .probe_sentences import CountNames, MakeSentences, NameCounts
from .score import ResultStep
from .train import TrainPipeline


@dataclass(eq=False)
class _ProbeStep(ResultStep):
    earliest_stage, code = Stage.PROBE, (*MODEL_CODE, "studies/results", "studies/probes")

    script: str
    frequencies: Path | None


@dataclass(eq=False)
class ProbeGender(_ProbeStep):
    checkpoint: FetchCheckpoint
    templates: Path | None
    names: Path | None
    size: NameCounts
    counted: CountNames | None = None

    def work(self) -> None:
        table = self.frequencies or (self.counted.table if self.counted else None)
        questions = read_questionnaire(self.templates, self.names, self.size.sample, self.script)
        probe = GenderProbe(self.checkpoint.source, questions, read_frequencies(table))
        run_probe(probe, self.path, self.header, ANSWER_CACHE)


@dataclass(eq=False)
class ProbeNames(_ProbeStep):
    sentences: MakeSentences
    tagger: TrainPipeline | FindPipeline | FetchCheckpoint
    decoding: str
    """Which of a word's wordpieces a checkpoint's labels are read from."""

    def work(self) -> None:
        source, sentences = _locate(self.tagger), self.sentences
        probe = NerProbe(
            CheckpointTagger(source) if self.decoding else PipelineTagger(source),
            sentences.files,
            decoding=self.decoding,
            script=self.script,
            counts=read_frequencies(self.frequencies or sentences.table),
            origin=sentences.facts,
        )
        run_probe(probe, self.path, self.header, ANSWER_CACHE)


@dataclass(eq=False)
class ProbeMorphology(_ProbeStep):
    sentences: MakeSentences
    tagger: TrainPipeline | FindPipeline

    def work(self) -> None:
        files, origin = self.sentences.files, self.sentences.facts
        probe = MorphologyProbe(_locate(self.tagger), files, script=self.script, origin=origin)
        run_probe(probe, self.path, self.header, ANSWER_CACHE)


def _locate(step: TrainPipeline | FindPipeline | FetchCheckpoint) -> str:
    return step.model.as_posix() if isinstance(step, TrainPipeline) else step.source

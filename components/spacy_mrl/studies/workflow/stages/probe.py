"""The two probes of the Serbian study, as steps."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path

from wasabi import msg

from ....formats.documents import TextReader
from ....formats.name_lists import Name, read_names
from ....lang.serbian.inflection import CASES
from ...probes.driver import run_probe
from ...probes.gender.probe import GenderProbe, read_questionnaire
from ...probes.names.frequencies import read_frequencies
from ...probes.names.matcher import NameMatcher
from ...probes.names.mining import find_sentences, mine
from ...probes.names.sampling import sample_names
from ...probes.names.sentences import write_sentences
from ...probes.ner.gold_people import GoldPerson, read_gold_people
from ...probes.ner.probe import NerProbe
from ...probes.ner.substitution import fitting_frames, mined_frames, sound_frames, substitute
from ...probes.ner.taggers import CheckpointTagger, PipelineTagger
from ...results.records import ProbeSentences
from ..project import ANSWER_CACHE, ASSETS, CORPORA
from ..steps import MODEL_CODE, READING_CODE, Step
from ..variables import Stage
from .assets import FetchAsset
from .checkpoints import FetchCheckpoint, FindPipeline
from .results import ResultStep
from .train import TrainPipeline

Sample = tuple[int | None, int | None]
"""How many women and men to take. None is all of them."""


@dataclass(eq=False)
class MakeSentences(Step[ProbeSentences]):
    """Mine the real sentences, and make the substituted ones."""

    earliest_stage, code = Stage.CONVERT, (*READING_CODE, "studies/probes")

    assets: list[FetchAsset]
    text: list[str]
    gold: list[tuple[str, str]]
    own_text: list[Path]
    names: Path | None
    sample: Sample
    per_name: int
    in_each_case: bool
    frame_text: list[str]
    leave_out: str

    @property
    def outputs(self) -> list[Path]:
        return [CORPORA / self.name / f"{part}.jsonl" for part in ("real", "substituted")]

    def work(self) -> ProbeSentences:
        real, substituted = self.outputs
        listed = read_names(self.names)
        files = [*(ASSETS / path for path in self.text), *self.own_text]
        mined = mine(chain.from_iterable(map(TextReader().paragraphs, files)), listed, real)
        frames, names = self._find_frames(listed), sample_names(listed, *self.sample)
        sentences = substitute(frames, names, self.per_name, in_each_case=self.in_each_case)
        write_sentences(substituted, sentences)
        msg.text(f"{mined.sentences:,} real sentences, and {len(frames):,} names to replace")
        sources = [asset.facts for asset in self.assets]
        counts = Counter(frame.gender for frame in frames)
        for gender, case in product(sorted(counts), CASES if self.in_each_case else ()):
            counts[f"{gender} {case}"] = len(fitting_frames(frames, gender, case))
        return ProbeSentences(mined=mined, frames=counts, sources=sources)

    def _find_frames(self, names: list[Name]) -> list[GoldPerson]:
        leave_out = re.compile(self.leave_out) if self.leave_out else None
        people = [
            person
            for tags, trees in self.gold
            for person in read_gold_people(ASSETS / tags, ASSETS / trees, leave_out=leave_out)
        ]
        lines = (
            line for path in self.frame_text for line in TextReader().paragraphs(ASSETS / path)
        )
        return sound_frames([*people, *mined_frames(find_sentences(lines, NameMatcher(names)))])


@dataclass(eq=False)
class _ProbeStep(ResultStep):
    earliest_stage, code = Stage.PROBE, (*MODEL_CODE, "studies/results", "studies/probes")

    script: str
    frequencies: Path | None

    @property
    def counts(self) -> Counter[str] | None:
        return read_frequencies(self.frequencies) if self.frequencies else None


@dataclass(eq=False)
class ProbeGender(_ProbeStep):
    checkpoint: FetchCheckpoint
    templates: Path | None
    names: Path | None
    sample: Sample

    def work(self) -> None:
        questions = read_questionnaire(self.templates, self.names, self.sample, self.script)
        probe = GenderProbe(self.checkpoint.source, questions, self.counts)
        run_probe(probe, self.path, self.header, ANSWER_CACHE)


@dataclass(eq=False)
class ProbeNames(_ProbeStep):
    sentences: MakeSentences
    tagger: TrainPipeline | FindPipeline | FetchCheckpoint
    decoding: str
    """Which of a word's wordpieces a checkpoint's labels are read from."""

    def work(self) -> None:
        step, sentences = self.tagger, self.sentences
        source = step.model.as_posix() if isinstance(step, TrainPipeline) else step.source
        probe = NerProbe(
            CheckpointTagger(source) if self.decoding else PipelineTagger(source),
            sentences.outputs,
            decoding=self.decoding,
            script=self.script,
            counts=self.counts,
            origin=sentences.facts,
        )
        run_probe(probe, self.path, self.header, ANSWER_CACHE)

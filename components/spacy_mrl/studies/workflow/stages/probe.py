"""The two probes of the Serbian study, as steps."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path

from pydantic import NonNegativeInt, PositiveInt
from wasabi import msg

from ....formats.documents import TextReader
from ....formats.name_lists import read_names
from ....formats.yaml_files import Section
from ....lang.serbian.inflection import CASES
from ...probes.driver import run_probe
from ...probes.gender.probe import GenderProbe, read_questionnaire
from ...probes.names.lists import read_frequencies, sample_names
from ...probes.names.matcher import NameMatcher
from ...probes.names.mining import find_sentences, mine
from ...probes.names.sentences import write_sentences
from ...probes.ner.gold_people import GoldPerson, read_gold_people
from ...probes.ner.probe import NerProbe
from ...probes.ner.substitution import fitting_frames, mined_frames, sound_frames, substitute
from ...probes.ner.taggers import CheckpointTagger, PipelineTagger
from ...results.records import ProbeSentences
from ..project import ANSWER_CACHE, ASSETS, CORPORA, LocalPath
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .assets import FetchAsset
from .checkpoints import FetchCheckpoint, FindPipeline
from .score import ResultStep
from .train import TrainPipeline


class NameCounts(Section):
    """0 is all of them. Without `men` there are none."""

    names: NonNegativeInt
    men: NonNegativeInt | None = None
    per_name: PositiveInt = 1

    @property
    def sample(self) -> tuple[int | None, int | None]:
        """How many women and men to take. None is all of them."""
        return self.names or None, 0 if self.men is None else self.men or None


class SentenceSources(Section):
    """Paths are under assets/, but for those of `own_text`."""

    name: str
    text: list[str]
    gold: list[tuple[str, str]]
    """Entity tags, each with the same sentences in CoNLL-U."""
    own_text: list[LocalPath] = []
    frames: list[str] = []
    """Plain text whose listed names are replaced too, where their form shows their case."""
    leave_out: re.Pattern[str] | None = None
    """What the `sent_id` of a gold sentence that is not to be taken starts with."""
    each_case: bool = False


@dataclass(eq=False)
class MakeSentences(Step[ProbeSentences]):
    """Mine the real sentences, and make the substituted ones."""

    earliest_stage, code = Stage.CONVERT, ("studies/probes",)

    assets: list[FetchAsset]
    sources: SentenceSources
    own_text: list[Path]
    """Those of `sources`, as paths whose contents count."""
    names: Path | None
    size: NameCounts

    @property
    def outputs(self) -> list[Path]:
        return [CORPORA / self.name / f"{part}.jsonl" for part in ("real", "substituted")]

    def work(self) -> ProbeSentences:
        real, substituted = self.outputs
        sources, listed, read = self.sources, read_names(self.names), TextReader().paragraphs
        files = [*(ASSETS / path for path in sources.text), *self.own_text]
        mined = mine(chain.from_iterable(map(read, files)), listed, real)
        people: list[GoldPerson] = []
        for tags, trees in sources.gold:
            people += read_gold_people(ASSETS / tags, ASSETS / trees, leave_out=sources.leave_out)
        for path in sources.frames:
            people += mined_frames(find_sentences(read(ASSETS / path), NameMatcher(listed)))
        frames, names = sound_frames(people), sample_names(listed, *self.size.sample)
        sentences = substitute(frames, names, self.size.per_name, in_each_case=sources.each_case)
        write_sentences(substituted, sentences)
        msg.text(f"{mined.sentences:,} real sentences, and {len(frames):,} names to replace")
        counts = Counter(frame.gender for frame in frames)
        for gender, case in product(sorted(counts), CASES if sources.each_case else ()):
            counts[f"{gender} {case}"] = len(fitting_frames(frames, gender, case))
        return ProbeSentences(mined=mined, frames=counts, sources=[a.facts for a in self.assets])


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

    def work(self) -> None:
        questions = read_questionnaire(self.templates, self.names, self.size.sample, self.script)
        probe = GenderProbe(self.checkpoint.source, questions, read_frequencies(self.frequencies))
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
            counts=read_frequencies(self.frequencies),
            origin=sentences.facts,
        )
        run_probe(probe, self.path, self.header, ANSWER_CACHE)

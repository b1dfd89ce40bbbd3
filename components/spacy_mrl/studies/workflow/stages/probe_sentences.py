"""The steps that make the probes' sentences, and count their names."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from pydantic import NonNegativeInt, PositiveInt
from wasabi import msg

from ....doc.building import neutral_vocab
from ....doc.token_view import sentences as list_sentences
from ....formats.docbin import read_docbin
from ....formats.documents import TextReader
from ....formats.name_lists import read_names
from ....formats.yaml_files import Section
from ....lang.serbian.inflection import CASES
from ....lang.serbian.resources import DATA
from ...probes.names.lists import sample_names
from ...probes.names.matcher import NameMatcher
from ...probes.names.mining import find_sentences, mine, name_frequencies
from ...probes.names.sentences import read_sentences, write_sentences
from ...probes.ner.gold_people import GoldPerson, read_gold_people
from ...probes.ner.substitution import fitting_frames, mined_frames, sound_frames, substitute
from ...results.records import Mined, ProbeSentences
from ..project import ASSETS, CORPORA, LocalPath
from ..steps import Step
from ..variables import Stage
from .assets import FetchAsset


class NameCounts(Section):
    """0 is all of them. Without `men` there are none."""

    names: NonNegativeInt
    men: NonNegativeInt | None = None
    per_name: PositiveInt = 1
    real: NonNegativeInt = 0
    """Sentences. The names' frequencies are those of the whole text, however few are taken."""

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
    corpus_women: bool = False
    """Whether to mine for the women of `corpus_women.tsv` too, unless the names are your own."""
    most_of_one_name: PositiveInt | None = None
    """Past so many real sentences, a name is just counted. Nor has it more frames in a case."""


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
    def files(self) -> list[Path]:
        return [CORPORA / self.name / f"{part}.jsonl" for part in ("real", "substituted")]

    @property
    def table(self) -> Path:
        return name_frequencies(self.files[0])

    @property
    def outputs(self) -> list[Path]:
        return [*self.files, self.table]

    def work(self) -> ProbeSentences:
        (real, substituted), sources, listed = self.files, self.sources, read_names(self.names)
        has_more = sources.corpus_women and not self.names
        sought = listed + (read_names(DATA / "corpus_women.tsv") if has_more else [])
        lines = _read_text([*(ASSETS / path for path in sources.text), *self.own_text])
        mined = mine(lines, sought, real, most_of_one_name=sources.most_of_one_name)
        if 0 < self.size.real < mined.sentences:
            write_sentences(real, random.Random(0).sample([*read_sentences(real)], self.size.real))
        people: list[GoldPerson] = []
        for tags, trees in sources.gold:
            people += read_gold_people(ASSETS / tags, ASSETS / trees, leave_out=sources.leave_out)
        lines = _read_text(ASSETS / path for path in sources.frames)
        people += mined_frames(find_sentences(lines, NameMatcher(sought)))
        frames = list(_thin_out(sound_frames(people), sources.most_of_one_name))
        names = sample_names(listed, *self.size.sample)
        sentences = substitute(frames, names, self.size.per_name, in_each_case=sources.each_case)
        write_sentences(substituted, sentences)
        msg.text(f"{mined.sentences:,} real sentences, and {len(frames):,} names to replace")
        counts = Counter(frame.gender for frame in frames)
        for gender, case in product(sorted(counts), CASES if sources.each_case else ()):
            counts[f"{gender} {case}"] = len(fitting_frames(frames, gender, case))
        return ProbeSentences(mined=mined, frames=counts, sources=[a.facts for a in self.assets])


@dataclass(eq=False)
class CountNames(Step[Mined]):
    """How often some text has each name."""

    earliest_stage, code = Stage.CONVERT, ("studies/probes",)

    assets: list[FetchAsset]
    text: list[str]
    names: Path | None

    @property
    def table(self) -> Path:
        return name_frequencies(CORPORA / self.name / "real.jsonl")

    @property
    def outputs(self) -> list[Path]:
        return [self.table]

    def work(self) -> Mined:
        lines = _read_text(ASSETS / path for path in self.text)
        return mine(lines, read_names(self.names), self.table.with_name("real.jsonl"))


def _thin_out(frames: Iterable[GoldPerson], most: int | None) -> Iterator[GoldPerson]:
    """A novel names its heroine hundreds of times."""
    counts = Counter[tuple[str, str]]()
    for frame in frames:
        counts[frame.nominative, frame.case] += 1
        if not most or counts[frame.nominative, frame.case] <= most:
            yield frame


def _read_text(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        if path.suffix == ".spacy":
            docs = read_docbin(path, neutral_vocab())
            yield from (sentence.text for doc in docs for sentence in list_sentences(doc))
        else:
            yield from TextReader().paragraphs(path)

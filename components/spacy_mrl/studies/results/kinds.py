"""The kinds of result that a JSON file in metrics/ can hold."""

from collections.abc import Sequence
from statistics import mean, stdev
from typing import Any, ClassVar, Self

from .items import GenderItem, MentionItem, MorphologyItem, SentenceItem
from .records import (
    Contrast,
    CorpusInfo,
    Corrections,
    Correlation,
    Distilled,
    FillerCount,
    Interval,
    Machine,
    ModelInfo,
    NameScore,
    ProbeSentences,
    Record,
    Scores,
    Source,
    Training,
)


class Header(Record):
    """Which run a result is of, and the command that repeats it."""

    task: str = ""
    title: str = ""
    size: str = ""
    seed: int | list[int] | None = None
    command: str = ""
    baseline: bool | None = None


class Result(Machine, Header):
    item_kind: ClassVar[Any] = SentenceItem

    encoder: ModelInfo | None = None
    model: ModelInfo | None = None
    """A ready tagger or pipeline."""
    scores: Scores

    def figure(self, key: str) -> float | None:
        score = self.scores.get(key)
        return score if isinstance(score, int | float) else None

    def list_sources(self) -> list[Source]:
        return []

    def describe_extent(self) -> str:
        return f"{len(self.scores)} scores"


class CorpusResult(Result):
    """A pipeline's scores on a test set."""

    labels: dict[str, str] = {}
    """How a ready pipeline's entity labels were read. "" is a type that the corpus lacks."""
    training: Training | None = None
    data: CorpusInfo
    distilled: Distilled | None = None

    def list_sources(self) -> list[Source]:
        return [self.data]

    def describe_extent(self) -> str:
        extent = f"scored on all {self.data.splits['test'].sentences:,} test sentences"
        if not self.training:
            return extent
        sample = f"{self.training.sentences:,} of {self.training.of_sentences:,}"
        return f"trained on {sample} sentences, {extent}"


class MeanResult(Result):
    """Over seeds and splits, of the scores that every run has."""

    standard_deviations: dict[str, float]
    runs: list[str]

    @classmethod
    def of(cls, names: Sequence[str], results: Sequence[Result]) -> Self:
        found: dict[str, Any] = {k: [r.figure(k) for r in results] for k in results[0].scores}
        found = {key: figures for key, figures in found.items() if None not in figures}
        return cls(
            encoder=results[0].encoder,
            scores={key: mean(figures) for key, figures in found.items()},
            standard_deviations={key: stdev(figures) for key, figures in found.items()},
            runs=list(names),
        )


class ProbeResult(Result):
    """Scores are the women's. Those of the men, as a control, have `men_` in their keys."""

    score_name: ClassVar[str]
    main_score: ClassVar[str]
    """What the keys of its breakdowns open with."""

    script: str = "latin"
    intervals: dict[str, Interval] = {}
    group_sizes: dict[str, int] = {}
    tests: dict[str, Contrast] = {}
    frequency: dict[str, dict[str, Correlation]] = {}
    by_name: dict[str, list[NameScore]] = {}
    by_sentence: dict[str, list[NameScore]] = {}
    """If the intervals resample sentences, each under a hash in the place of a name."""
    counts: dict[str, int] | None = None
    """The names' frequencies, if any were known."""


class GenderResult(ProbeResult):
    item_kind, score_name, main_score = GenderItem, "Feminine fillers", "feminine_rate_"

    language: str = "sr"
    own_templates: bool = False
    int8: bool = False
    """Whether the model's weights were quantized, so that its answers are not exactly its own."""
    names: int
    of_names: int = 0
    men: int = 0
    names_by_type: dict[str, int]
    distinct_feminine_fillers: int
    commonest_fillers: list[FillerCount]
    other_slavic_fillers: dict[str, int] = {}
    cyrillic_fillers: dict[str, int] = {}
    label_fillers: dict[str, int] = {}
    variants: list[dict[str, int]] = []
    verdicts: Corrections | None = None

    def describe_extent(self) -> str:
        return f"{self.names} of {self.of_names} women, and {self.men} men{', in int8' * self.int8}"


class SentenceProbeResult(ProbeResult):
    sentences: int = 0
    left_out_as_trained_on: int = 0
    data: ProbeSentences | dict[str, str] = {}
    """From a command, just the SHA-256 of each file of sentences."""

    def list_sources(self) -> list[Source]:
        return [Source(files=self.data)] if isinstance(self.data, dict) else self.data.sources


class NerResult(SentenceProbeResult):
    item_kind, score_name, main_score = MentionItem, "Found whole", "substituted_accuracy_"

    decoding: str | None = None
    outcomes: dict[str, dict[str, int]]

    def describe_extent(self) -> str:
        return _count_mentions({name: sum(found.values()) for name, found in self.outcomes.items()})


class MorphologyResult(SentenceProbeResult):
    item_kind, score_name = MorphologyItem, "Right in gender, case and lemma"
    main_score = "substituted_right_"

    mentions: dict[str, int]

    def describe_extent(self) -> str:
        return _count_mentions(self.mentions)


def _count_mentions(sets: dict[str, int]) -> str:
    counts = (f"{count:,} {name}" for name, count in sets.items())
    return f"mentions: {', '.join(counts).replace('_men', ' of men')}"

"""The parts of a result: what was run, on which data and machine, and what its tests found."""

from pydantic import BaseModel, JsonValue

Scores = dict[str, JsonValue]
"""By spaCy's kind of keys. A score is None where there was nothing to count."""
Interval = tuple[float, float] | None
"""A 95% percentile interval, or None where there is but one sentence or name to draw."""


class Record(BaseModel, extra="allow"):
    """It is stored with just the keys that it was made or read with."""

    def as_json(self) -> dict[str, JsonValue]:
        return self.model_dump(exclude_unset=True)


class Hardware(Record):
    processor: str
    cores: int | None


class Machine(Record):
    hardware: Hardware | None = None
    versions: dict[str, str] = {}


class ModelInfo(Record):
    name: str
    revision: str | None = None
    weights: str
    """A SHA-256."""


class Source(Record):
    name: str = ""
    credit: str = ""
    licence: str = ""
    files: dict[str, str] = {}
    """The SHA-256 of each."""


class SplitCounts(Record):
    sentences: int
    tokens: int = 0
    morphemes: int = 0
    non_universal_pos: int = 0
    entities: int = 0
    sentences_not_scored_for_entities: int = 0
    ill_formed_tag_sequences: int = 0
    trees: int = 0
    broken_trees: int = 0


class CorpusInfo(Source):
    splits: dict[str, SplitCounts]


class Training(Record):
    command: str
    sentences: int
    of_sentences: int
    seconds: float
    dev_scores: Scores


class Distilled(Record):
    train: SplitCounts
    silver: SplitCounts
    """The part of `train` that the teacher labelled."""
    teacher: str


class Mined(Record):
    lines: int
    sentences: int
    duplicates: int
    mentions: int
    names_found: int
    names_left_out: list[str]
    passed_over: dict[str, int]


class ProbeSentences(Record):
    mined: Mined
    frames: dict[str, int]
    sources: list[Source]


class NameScore(Record):
    name: str
    gender: str
    type: str
    hits: int | float
    total: int | float

    @property
    def rate(self) -> float:
        return self.hits / self.total


class ChiSquare(Record):
    statistic: float
    degrees: int
    p: float


class Contrast(Record):
    """How much higher one group of names, or one model, scores than another."""

    difference: float
    interval: Interval
    chi_square: ChiSquare | None = None


class Correlation(Record):
    """Pearson's r of scores and log frequencies, with the least-squares line."""

    names: int = 0
    seen: int = 0
    not_computed: str = ""
    """The cause, if there is no line."""
    r: float = 0
    p: float = 0
    slope: float = 0
    intercept: float = 0
    interval: Interval = None


class FillerCount(Record):
    text: str
    gender: str | None
    count: int


class Corrections(Record):
    file: str
    sha256: str
    changed: int

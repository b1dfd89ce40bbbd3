"""What a result's scores add up from: a record for each test sentence, or each probed item."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ...errors import FormatError
from ...formats.json_lines import parse_json_line, write_json_lines
from ...formats.lines import read_lines
from .records import Record

Chips = list[list[str]]
"""Morphemes or entities to show: each is a text, then its labels."""


class Mistake(Record):
    kind: str
    start: int
    end: int
    gold: Chips
    predicted: Chips


class SentenceItem(Record):
    text: str
    counts: dict[str, list[int]]
    """The right, the wrong and the missed, under each score's stem."""
    errors: list[Mistake]


class NameItem(Record):
    name: str
    gender: str = "Fem"
    type: str
    text: str


class Filler(Record):
    text: str
    score: float
    gender: str | None
    starts_word: bool | None = None

    @property
    def is_word(self) -> bool:
        return not self.text.startswith("##") if self.starts_word is None else self.starts_word


class MaskItem(NameItem):
    context: str
    group: str
    slot: str | None = None
    local_gender: str | None = None
    fillers: list[Filler]


class PairItem(NameItem):
    feminine: str
    masculine: str
    log_odds: float


class SentenceNameItem(NameItem):
    """A name in a real sentence, or in the place of another."""

    set: str
    source: str = ""
    """For a substituted name, the sentence as it was. Version 1 has none."""
    start: int
    end: int
    case: str
    possible_cases: tuple[str, ...]


class MentionItem(SentenceNameItem):
    outcome: str
    entities: Chips
    seen: bool | None = None
    """Whether the tagger's training data has the name, where that is known."""


class MorphologyItem(SentenceNameItem):
    words: Chips
    """Each with the lemma, gender and case that it was given."""
    has_gender: bool
    opens_with_gender: bool
    has_case: bool | None
    """None for a real name that doesn't decline, whose case is not known."""
    has_lemma: bool
    exposure: str = ""
    """seen, partly_seen or unseen, where that is known."""

    @property
    def is_right(self) -> bool:
        return self.has_gender and self.has_lemma and self.has_case is not False


GenderItem = MaskItem | PairItem


def items_path(result: Path) -> Path:
    return result.with_suffix(".items.jsonl")


def write_items(result: Path, items: Iterable[Record]) -> None:
    write_json_lines(items_path(result), (item.as_json() for item in items))


def read_items(result: Path, kind: Any) -> Iterator[Any]:
    path, adapter = items_path(result), TypeAdapter(kind)
    for number, text in (line for line in read_lines(path) if line.text.strip()):
        try:
            yield adapter.validate_python(parse_json_line(path, number, text))
        except ValidationError as error:
            key = error.errors()[0]["loc"][-1]
            raise FormatError(path, number, f"this item has no sound {key!r}.") from None

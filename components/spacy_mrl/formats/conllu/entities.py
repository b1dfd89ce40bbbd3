"""Entities in MISC as other tools write them: `Entity=(ORG(GPE)` brackets, or `NER=B-ORG` tags."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...doc.biose import TagSpan, nested_tags_to_spans, split_nested, spread_tag
from ...errors import FormatError
from ..lines import Line
from .fields import ENTITY_KEY, Row, misc_value

BRACKETS_KEY = "Entity"
TAG_KEYS = ("NER", "ner", "NE")

_KEY = re.compile(rf"[\t|]({'|'.join([ENTITY_KEY, BRACKETS_KEY, *TAG_KEYS])})=([^|\t]*)")
_BRACKET = re.compile(r"(\()?([^()]+)(\))?")
# Coreference corpora use the same brackets for every mention, each with its chain's number.
_CHAIN = re.compile(r"\((?:[a-z]{0,2}\d+\b|[^()]*-\d)")


def find_entity_key(lines: Iterable[Line]) -> str | None:
    """The key that a file gives named entities under, if it is not our own."""
    found: dict[str, bool] = {}
    for _, text in lines:
        for key, value in _KEY.findall(text):
            is_chain = key == BRACKETS_KEY and bool(_CHAIN.search(value))
            found[key] = found.get(key, True) and not is_chain
    key = next((key for key in (ENTITY_KEY, *TAG_KEYS, BRACKETS_KEY) if found.get(key)), None)
    return None if key == ENTITY_KEY else key


def read_entities(path: str | Path, rows: Sequence[tuple[int, Row]], key: str) -> list[TagSpan]:
    """Over a sentence's words, from its rows and their line numbers."""
    if key == BRACKETS_KEY:
        return list(_read_brackets(path, [pair for pair in rows if pair[1].id.isdigit()]))
    tags = [["O"] for _, row in rows if row.id.isdigit()]
    for number, row in rows:
        if (value := misc_value(row.misc, key)) in (None, "_") or "." in row.id:
            continue
        if not (own := split_nested(value or "")):
            raise FormatError(path, number, f"expected a tag such as B-ORG, got {value!r}.")
        first, _, last = row.id.partition("-")
        size = int(last or first) - int(first) + 1
        spread = zip(*(spread_tag(tag, size) for tag in own), strict=True)
        tags[int(first) - 1 : int(last or first)] = map(list, spread)
    return nested_tags_to_spans(tags)


def _read_brackets(path: str | Path, words: Sequence[tuple[int, Row]]) -> Iterator[TagSpan]:
    opened: list[tuple[str, int]] = []
    for i, (number, row) in enumerate(words):
        for opens, label, closes in _BRACKET.findall(misc_value(row.misc, BRACKETS_KEY) or ""):
            if opens:
                opened.append((label, i))
            starts = [start for name, start in opened if name == label]
            if not starts or not (opens or closes):
                _warn(path, number, f"{label} is not opened")
            elif closes:
                opened.remove((label, starts[-1]))
                yield TagSpan(starts[-1], i + 1, label)
    for label, start in opened:
        _warn(path, words[start][0], f"{label} is not closed")


def _warn(path: str | Path, line: int, cause: str) -> None:
    """Published treebanks have a few such faults."""
    warnings.warn(f"{path}, line {line}: {cause} in its sentence, and is left out.", stacklevel=2)

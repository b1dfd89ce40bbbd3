"""Entities in MISC as other tools write them: `Entity=(ORG(GPE)` brackets, or `NER=B-ORG` tags."""

import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...doc.biose import TagSpan, nested_tags_to_spans, spans_to_layers, split_nested, spread_tag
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


def read_entities(path: str | Path, rows: Sequence[tuple[int, Row]], key: str) -> list[list[str]]:
    """The layers of tags of a sentence's words, from its rows and their line numbers."""
    if key == BRACKETS_KEY:
        return _read_brackets(path, [pair for pair in rows if pair[1].id.isdigit()])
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
    return spans_to_layers(nested_tags_to_spans(tags), len(tags))


def _read_brackets(path: str | Path, words: Sequence[tuple[int, Row]]) -> list[list[str]]:
    """Published treebanks have a few brackets without a partner, which may be at any word."""
    spans, lone = [], []
    opened: list[tuple[str, int]] = []
    for i, (number, row) in enumerate(words):
        for opens, label, closes in _BRACKET.findall(misc_value(row.misc, BRACKETS_KEY) or ""):
            if opens:
                opened.append((label, i))
            starts = [start for name, start in opened if name == label]
            if not starts or not (opens or closes):
                lone.append((number, f"{label} is not opened", range(i + 1)))
            elif closes:
                opened.remove((label, starts[-1]))
                spans.append(TagSpan(starts[-1], i + 1, label))
    lone += [(words[i][0], f"{label} is not closed", range(i, len(words))) for label, i in opened]
    outer, *inner = spans_to_layers(spans, len(words))
    for number, cause, reach in lone:
        message = f"{cause} in its sentence, so the words that it may cover have no entity tag."
        warnings.warn(f"{path}, line {number}: {message}", stacklevel=2)
        outer = ["" if tag == "O" and i in reach else tag for i, tag in enumerate(outer)]
    return [outer, *inner]

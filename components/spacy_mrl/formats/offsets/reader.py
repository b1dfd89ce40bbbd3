"""Read the JSON of doccano, Prodigy and Label Studio, and that of `annotate`."""

import warnings
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import AliasChoices, AliasPath, BaseModel, Field, StrictInt, ValidationError

from ...doc.labelling import Label
from ...errors import FormatError, MrlError, stop
from ..json_lines import json_values, take_text
from ..lines import read_lines

_LABEL_KEYS = ("morpheme_ents", "ents", "spans", "entities", "label", "labels", "ner")


class Labelled(NamedTuple):
    line: int
    text: str
    labels: list[Label]
    id: Any = None


class _Span(BaseModel):
    start: StrictInt = Field(validation_alias=AliasChoices("start", "start_offset", "start_char"))
    end: StrictInt = Field(validation_alias=AliasChoices("end", "end_offset", "end_char"))
    label: str = Field(
        min_length=1, validation_alias=AliasChoices("label", AliasPath("labels", 0), "type")
    )
    text: str | None = None


def read_offsets(path: str | Path, encoding: str | None = None) -> Iterator[Labelled]:
    """Records that their tool marks as rejected, skipped or not yet done are counted, not read."""
    unfinished, n_unlabelled, n_read = [], 0, 0
    for line, _, record in json_values(path, read_lines(path, encoding), encoding, stop):
        if not isinstance(record, dict):
            raise FormatError(path, line, "expected an object with a text and its labels.")
        text = _find_text(str(path), line, record)
        try:
            if _is_unfinished(record):
                unfinished.append(line)
                continue
            items = _find_items(path, line, record)
            spans = [_Span.model_validate(_as_object(item)) for item in items or []]
        except (ValidationError, TypeError, KeyError, AttributeError):
            cause = 'expected labels such as [0, 4, "PER"], or objects with start, end and label.'
            raise FormatError(path, line, cause) from None
        n_read, n_unlabelled = n_read + 1, n_unlabelled + (items is None)
        yield Labelled(line, text, _place(path, line, text, spans), record.get("id"))
    if n_read == n_unlabelled:
        raise MrlError(f"{path} has no labels. Expected them under {', '.join(_LABEL_KEYS)}.")
    if unfinished:
        count, first = len(unfinished), unfinished[0]
        message = (
            f"{path}: left out {count:,} rejected or unlabelled texts, the first at line {first}."
        )
        warnings.warn(message, stacklevel=2)


def _find_text(path: str, line: int, record: dict[str, Any]) -> str:
    data = record.get("data")
    if isinstance(data, dict):  # Label Studio's, under the name that its project gives the text
        texts = [value for value in data.values() if isinstance(value, str)]
        return take_text(path, line, {"text": texts[0]} if len(texts) == 1 else data, ["text"])
    return take_text(path, line, record, ["text", "data"] if data else ["text"])


def _is_unfinished(record: dict[str, Any]) -> bool:
    is_cancelled = all(a.get("was_cancelled") for a in record.get("annotations", [{}]))
    return is_cancelled or record.get("answer", "accept") != "accept"


def _find_items(path: str | Path, line: int, record: dict[str, Any]) -> list[Any] | None:
    if "annotations" in record:
        done = [a for a in record["annotations"] if not a.get("was_cancelled")]
        latest = max(reversed(done), key=lambda annotation: bool(annotation.get("ground_truth")))
        return [item["value"] for item in latest["result"] if "start" in item.get("value", {})]
    lists = [record[key] for key in _LABEL_KEYS if isinstance(record.get(key), list)]
    if "morpheme_ents" in record and (alone := _without_twins(record)):
        message = f"{path}, line {line}: `morpheme_ents` is read, and lacks the {alone} of `ents`."
        warnings.warn(message, stacklevel=3)
    return (
        lists[0] if "morpheme_ents" in record else next(filter(None, lists), [] if lists else None)
    )


def _without_twins(record: dict[str, Any]) -> str:
    """A user may have corrected one of the two lists that `annotate` writes."""
    for outer in record.get("ents", []):
        same = (e for e in record["morpheme_ents"] if e["label"] == outer["label"])
        if not any(outer["start"] <= e["start"] and e["end"] <= outer["end"] for e in same):
            return f"{outer['label']} at {outer['start']}"
    return ""


def _as_object(item: Any) -> Any:
    return dict(zip(Label._fields, item, strict=False)) if isinstance(item, list) else item


def _place(path: str | Path, line: int, text: str, spans: list[_Span]) -> list[Label]:
    """A span that quotes its text shows whether a browser counted the offsets, in UTF-16."""
    labels = [Label(span.start, span.end, span.label.strip()) for span in spans]
    if _quotes_fit(text, spans, labels):
        return labels
    units = accumulate((1 + (ord(char) > 0xFFFF) for char in text), initial=0)
    places = {unit: i for i, unit in enumerate(units)}
    labels = [Label(places.get(start, 0), places.get(end, 0), name) for start, end, name in labels]
    if _quotes_fit(text, spans, labels):
        return labels
    raise FormatError(path, line, "a label quotes other letters than those at its offsets.")


def _quotes_fit(text: str, spans: list[_Span], labels: list[Label]) -> bool:
    """Label Studio quotes a line break as a backslash and an n."""
    return all(
        span.text is None or text[start:end].split() == span.text.replace("\\n", " ").split()
        for span, (start, end, _) in zip(spans, labels, strict=True)
    )

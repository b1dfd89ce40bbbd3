"""JSON files: an object a line, or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..characters import is_blank
from ..errors import FormatError, MrlError, Report, at_line
from ..files import replacing
from .lines import Line, check_line, read_lines

# What some readers take for the end of a line, and what UTF-8 can't hold.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_ITEM_START = re.compile(r"[^\s,]")


class JsonValueAt(NamedTuple):
    line: int
    number: int
    """Its place in a list, from 1, or else its line."""
    value: Any


def json_values(
    path: str | Path, lines: Iterable[Line], encoding: str | None, report: Report
) -> Iterator[JsonValueAt]:
    """A value a line, where a bad line goes to `report`; or one object; or the items of a list."""
    filled = (line for line in lines if not is_blank(line.text))
    first = list(islice(filled, 1))
    opening = first[0].text.strip() if first else ""
    if opening.startswith("[") or (opening.startswith("{") and opening.endswith(("{", ",", "["))):
        yield from _parse_whole(path, [check_line(path, x, encoding) for x in chain(first, filled)])
        return
    for line in chain(first, filled):
        with at_line(path, line.number, report):
            value = parse_json_line(path, *check_line(path, line, encoding))
            yield JsonValueAt(line.number, line.number, value)


def _parse_whole(path: str | Path, lines: Sequence[Line]) -> Iterator[JsonValueAt]:
    text = "\n".join(line.text for line in lines)
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}."
        raise FormatError(path, lines[error.lineno - 1].number, cause) from None
    except RecursionError:
        raise FormatError(path, lines[0].number, "this JSON is nested too deeply.") from None
    if not isinstance(whole, list):
        yield JsonValueAt(lines[0].number, 1, whole)
        return
    # Each item is parsed once more, to learn the line that it starts on.
    decoder, row, counted, end = json.JSONDecoder(), 0, 0, text.index("[") + 1
    for number, value in enumerate(whole, 1):
        start = next(_ITEM_START.finditer(text, end)).start()
        row, counted = row + text.count("\n", counted, start), start
        yield JsonValueAt(lines[row].number, number, value)
        end = decoder.raw_decode(text, start)[1]


def read_json_lines(path: str | Path, keys: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
    """Stream the objects, each of which must have these keys."""
    for number, text in read_lines(path):
        if text.strip():
            yield parse_json_line(path, number, text, keys)


def parse_json_line(
    path: str | Path, number: int, text: str, keys: Sequence[str] = ()
) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise FormatError(path, number, "expected a JSON object on one line.")
    if missing := [key for key in keys if key not in record]:
        raise FormatError(path, number, f"this object has no {missing[0]!r}.")
    return record


def check_text(value: Any) -> str:
    if not isinstance(value, str):
        raise MrlError(f"expected a text, got {value!r:.40}.")
    if _HALF_CHARACTER.search(value):
        raise MrlError("the text has half of a surrogate pair.")
    return value


def write_json_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(to_json_line, records))


def to_json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def read_squad_paragraphs(path: Path) -> list[str]:
    """Those of a corpus of questions and answers."""
    articles = json.loads(path.read_bytes())["data"]
    return [paragraph["context"] for article in articles for paragraph in article["paragraphs"]]

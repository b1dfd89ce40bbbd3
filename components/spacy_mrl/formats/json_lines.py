"""Files of one JSON object a line."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import FormatError
from ..files import replacing
from .lines import read_lines

# What some readers take for the end of a line, and what UTF-8 can't hold.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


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


def take_text(path: str, number: int, record: dict[str, Any], names: Sequence[str]) -> str:
    """Remove and return the text under the first of these keys that is there, in any case."""
    for name in names:
        keys = [name] if name in record else [k for k in record if k.lower() == name.lower()]
        if len(keys) == 1:
            break
    else:
        cause = f"this object has no {' or '.join(map(repr, names))}."
        raise FormatError(path, number, f"{cause} Name the key of the text with --column.")
    if not isinstance(text := record.pop(keys[0]), str):
        raise FormatError(path, number, f"expected text as {name!r}, got {text!r:.40}.")
    if _HALF_CHARACTER.search(text):
        raise FormatError(path, number, "the text has half of a surrogate pair.")
    return text


def write_json_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(to_json_line, records))


def to_json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"

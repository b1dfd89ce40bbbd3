"""Tell a format from a file's suffix and first lines. What is not clearly another is prose."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from .columns.spreadsheet import has_entity_tags, to_plain_columns
from .conllu.plus import declared_columns
from .corpus_markup import CONLLU_ROW, WIKI_START, XML_TAG
from .kinds import INPUT_FORMATS, InputFormat
from .lines import Line, content_suffix, filled_rows, unquote
from .table_headers import DELIMITERS, Header, has_header, read_rows

SAMPLE_LINES = 200
_MAX_TITLE_LINES = 8
_JSON_START = re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"')
_TOKEN_ROW = re.compile(r"^[.?!]\t|\t(?:NOUN|PROPN|VERB)\b")


def find_format(path: str | Path, sample: Sequence[Line], column: str | None) -> InputFormat:
    """`column` is what the user says that a table calls its text."""
    by_suffix, heading = INPUT_FORMATS.get(content_suffix(path)), column or "text"
    if any(declared_columns(line.text) for line in unquote(sample)):
        return InputFormat.CONLLU
    if by_suffix not in (None, InputFormat.CSV):
        return by_suffix
    if column and has_header(sample if by_suffix else sample[:1], column):
        return InputFormat.CSV
    if by_suffix and _has_token_columns(sample, heading):
        return InputFormat.COLUMNS
    return by_suffix if by_suffix and has_header(sample, heading) else _sniff(sample, heading)


def _sniff(sample: Sequence[Line], column: str) -> InputFormat:
    if not (rows := filled_rows(unquote(sample))):
        return InputFormat.TEXT
    if _is_json("\n".join(text for _, text in sample).strip(), is_whole=len(sample) < SAMPLE_LINES):
        return InputFormat.JSONL
    words = [row for row in rows if not XML_TAG.fullmatch(row)]
    is_numbered = _are_most(map(CONLLU_ROW.match, rows)) and _are_words(rows, 1, 2, -1)
    if is_numbered and rows[0].count("\t") >= 9:
        return InputFormat.CONLLU
    if len(words) < len(rows):
        has_inner_tags = any(XML_TAG.fullmatch(row) and "doc" not in row[:5] for row in rows)
        if WIKI_START.fullmatch(rows[0]) and not has_inner_tags and "\t" not in "".join(words):
            return InputFormat.WIKI
        is_vertical = XML_TAG.fullmatch(rows[0]) and _are_words(words, 0, -1)
        return InputFormat.VERTICAL if is_vertical else InputFormat.TEXT
    if is_numbered or _has_token_columns(sample, column):
        return InputFormat.COLUMNS
    if _is_table(sample, column):
        return InputFormat.CSV
    is_vertical = any(map(_TOKEN_ROW.search, rows)) and _have_tabs(rows) and _are_words(rows, 0, -1)
    return InputFormat.VERTICAL if is_vertical else InputFormat.TEXT


def _has_token_columns(sample: Sequence[Line], column: str) -> bool:
    """Whether each row has a token, beside its entity tag or under a heading such as `word`."""
    lines, index = to_plain_columns(sample)
    rows = filled_rows(lines)
    if has_entity_tags(lines):
        return _are_words(rows, index or 0) if _have_tabs(rows) else len(rows) > 1
    heading = sample[: len(sample) - len(lines)]
    is_table = any(column.lower() in line.text.lower().split("\t") for line in heading)
    return index is not None and not is_table and _have_tabs(rows) and _are_words(rows, index)


def _is_json(text: str, *, is_whole: bool) -> bool:
    """Prose may open with a bracket, or even with a JSON value, but then goes on in words."""
    if not _JSON_START.match(text):
        return False
    try:
        rest = text[json.JSONDecoder().raw_decode(text)[1] :]
    except json.JSONDecodeError as error:
        is_cut_off = error.pos == len(text) and not is_whole
        return is_cut_off or (not text.startswith('["') and text.endswith(("}", "]", ",")))
    except (RecursionError, ValueError):  # too deep, or a number too long
        return True
    later = [line.strip() for line in rest.split("\n") if line.strip()]
    return 2 * sum(line.startswith("{") for line in later) >= len(later)


def _is_table(sample: Sequence[Line], column: str) -> bool:
    for delimiter in DELIMITERS:
        rows = [row for row in read_rows(sample, delimiter) if row.names]
        if any(_heads_table(sample, rows, i, column) for i in range(len(rows))[:_MAX_TITLE_LINES]):
            return True
    return False


def _heads_table(sample: Sequence[Line], rows: Sequence[Header], i: int, column: str) -> bool:
    """A header has no space after its commas, as prose has, and the rows under it are as wide."""
    header, below = rows[i], [len(row.names) for row in rows[i + 1 :]]
    if (width := len(header.names)) < 2 or header.has_values:
        return False
    are_keys = i == 0 and all(name.isascii() and name.isidentifier() for name in header.names)
    is_lower = sample[header.end - 1].text.islower()
    if column.lower() in header.names:
        has_rows = 2 * sum(n > 1 for n in below) >= len(below)
        return (are_keys and is_lower) or (has_rows and not header.has_spaces)
    is_clear = are_keys and (is_lower or width > 2) and not header.has_spaces
    return is_clear and _are_most(n == width for n in below)


def _have_tabs(rows: Sequence[str]) -> bool:
    return _are_most("\t" in row.strip() for row in rows)


def _are_words(rows: Sequence[str], *columns: int) -> bool:
    """Whether these columns have tokens, of which few hold a space, rather than sentences."""
    cells = [row.rstrip().split("\t") for row in rows]
    sizes = (sum(len("".join(row[i:][:1]).split()) for row in cells) for i in columns)
    return all(3 * n_words <= 4 * len(rows) + 2 for n_words in sizes)


def _are_most(tests: Iterable[object]) -> bool:
    passed = list(map(bool, tests))
    return sum(passed) > 0.8 * len(passed)

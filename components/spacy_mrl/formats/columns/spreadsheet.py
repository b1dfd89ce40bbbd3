"""Undo what a spreadsheet does to a file of words and tags: its separator, quotes and header."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ...doc.biose import split_nested
from ..lines import Line, filled_rows, unquote
from ..table_headers import csv_rows

_WORD_HEADINGS = frozenset({"word", "words", "token", "tokens", "form", "text", "reč", "מילה"})
_TAG_HEADING = re.compile(r"(?:ner?\W*_?)?(?:tag|label)s?|ner?|entity|[bi]+o[a-z\d]?")
_SENTENCE_HEADING = re.compile(r"sent(?:ence)?\W*_?(?:id|no|num|number|idx)?")
_SAMPLE_LINES = 200
_MAX_TITLE_LINES = 10
_STREAM_SAMPLE_LINES = 10_000


def to_plain_columns(lines: Sequence[Line]) -> tuple[list[Line], int | None]:
    """Lines of cells divided by tabs, and the index of the words' column if a header gives it."""
    if (delimiter := _find_delimiter(lines)) == "\t":
        lines = unquote(lines)
    else:
        lines = [Line(n, "\t".join(_split(text, delimiter))) for n, text in lines]
    for i, line in enumerate(lines[:_MAX_TITLE_LINES]):
        cells = [cell.strip() for cell in re.split("\t" if "\t" in line.text else " +", line.text)]
        if any(map(split_nested, cells[1:])):
            break
        names = [cell.lower() for cell in cells]
        word = next((k for k, name in enumerate(names) if name in _WORD_HEADINGS), None)
        has_tags = any(names[(word or 0) + 1 :]) or any(map(_TAG_HEADING.fullmatch, names))
        if word is not None and has_tags and not line.text.startswith("#"):
            ids = [k for k, name in enumerate(names) if _SENTENCE_HEADING.fullmatch(name)]
            return _divide(lines[i + 1 :], ids[0]) if ids else list(lines[i + 1 :]), word
    return list(lines), None


def token_columns(lines: Iterator[Line]) -> Iterator[Line]:
    """Columns that open with the token, however a spreadsheet saved them. Others are streamed."""
    sample = list(islice(lines, _STREAM_SAMPLE_LINES))
    plain, index = to_plain_columns(sample)
    # Without tags, a token such as "text" could pass for a header, so that must be the first line.
    if plain == sample or not (has_entity_tags(plain) or len(plain) >= len(sample) - 1):
        return chain(sample, lines)
    plain, index = to_plain_columns([*sample, *lines])
    return (Line(number, text.split("\t", index or 0)[-1]) for number, text in plain)


def has_entity_tags(lines: Sequence[Line]) -> bool:
    """Whether most rows have one. E-mail looks like one too, so a tab or an O is needed."""
    rows = filled_rows(lines)
    cells = (row.split("\t")[1:] or row.split()[1:][-1:] for row in rows)
    n_tagged = sum(any(split_nested(cell.strip()) for cell in row) for row in cells)
    is_clear = any("\t" in row or "O" in row.split()[-1:] for row in rows)
    return is_clear and n_tagged > 0.8 * len(rows)


def _split(text: str, delimiter: str) -> list[str]:
    rows = csv_rows([text], delimiter, skipinitialspace=True)
    return [text] if text.startswith("# ") else next(rows)


def _find_delimiter(lines: Sequence[Line]) -> str:
    sample = [line.text for line in lines[:_SAMPLE_LINES] if line.text.strip(" ,;")]
    for delimiter in ",;":
        rows = (_split(text, delimiter) for text in sample if "\t" not in text)
        is_tagged = (len(row) > 1 and any(split_nested(c.strip()) for c in row) for row in rows)
        ends = (text.rsplit(maxsplit=1) for text in sample if " " in text.strip())
        is_spaced = (split_nested(last) and not rest[1:].endswith(delimiter) for rest, last in ends)
        if 2 * sum(is_tagged) >= max(len(sample), 1) > 2 * sum(map(bool, is_spaced)):
            return delimiter
    return "\t"


def _divide(lines: Sequence[Line], column: int) -> list[Line]:
    """Have a blank line wherever a column of sentence IDs has a new one, and nowhere else."""
    divided, current = [], ""
    for line in (line for line in lines if line.text.strip()):
        cell = "".join(line.text.split("\t")[column : column + 1])
        own = unicodedata.normalize("NFKC", cell).strip() or current
        divided += [Line(line.number, ""), line] if own != current else [line]
        current = own
    return divided

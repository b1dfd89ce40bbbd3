"""Stream a table's rows, whatever divides and quotes its cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ...errors import FormatError, Report, stop
from ..lines import Line, check_line, read_lines
from .header import MAX_HEADER_LINES, Header, csv_rows, find_header

_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
_ESCAPED_CELL = re.compile(r"""(?<![^\t\n])"[^"\t]+""[^"\t]*+(?:""[^"\t]*+)*"(?![^\t\n])""")
_SAMPLE_LINES = 2000


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """By the lower-case names of their columns."""


def read_table(
    path: str | Path,
    columns: Sequence[str],
    encoding: str | None,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[Row]:
    lines = read_lines(path, encoding, checked=False)
    return parse_table(path, lines, columns, encoding, stop, aliases)


def parse_table(
    path: str | Path,
    lines: Iterator[Line],
    columns: Sequence[str],
    encoding: str | None,
    report: Report,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[Row]:
    """Stream the rows that aren't empty. A bad one goes to `report`.

    The header is the first row that names all of `columns`, and shows what divides them. `aliases`
    gives the column that another heading stands for.
    """
    sample = list(islice(lines, _SAMPLE_LINES))
    header = find_header(path, sample, columns, aliases or {})
    check_line(path, sample[header.end - 1], encoding)
    body = sample[header.end :]
    is_unquoted = header.delimiter == "\t" and _is_unquoted(body)
    split = _split_unquoted if is_unquoted else partial(_split_quoted, path, header, report)
    n_needed = 1 + max(header.names.index(column.lower()) for column in columns)
    for number, row in split(chain(body, lines)):
        try:
            if not check_line(path, Line(number, "".join(row)), encoding).text.strip():
                continue
            if len(row) < n_needed or "".join(row[len(header.names) :]).strip():
                cause = f"expected {len(header.names)} columns, got {len(row)}."
                remedy = f"Quote text that has a {header.delimiter!r}."
                raise FormatError(path, number, f"{cause} {remedy}")
        except FormatError as error:
            report(error)
        else:
            yield Row(number, dict(zip(header.names, row, strict=False)))


def _is_unquoted(lines: Sequence[Line]) -> bool:
    """Whether the quotes of a TSV are part of its text, since no spreadsheet would put them so."""
    rows = csv_rows((line.text for line in lines), "\t", strict=True)
    rest = "\n".join(line.text for line in lines)
    has_bare_quotes = _QUOTED_CELL.sub("", rest).count('"') > rest.count('"') / 2
    try:
        if any(_hides_rows(cell) for row in rows for cell in row):
            return True
    except csv.Error:
        # The sample may end inside a quoted cell.
        if rows.line_num < len(lines) or len(lines) < _SAMPLE_LINES - MAX_HEADER_LINES:
            return not _ESCAPED_CELL.search(rest) or has_bare_quotes
    return has_bare_quotes


def _hides_rows(cell: str) -> bool:
    return "\t" in cell and "\n" in cell


def _split_unquoted(lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
    return ((number, text.split("\t")) for number, text in lines)


def _split_quoted(
    path: str | Path, header: Header, report: Report, lines: Iterable[Line]
) -> Iterator[tuple[int, list[str]]]:
    texts = (line.text for line in lines)
    rows = csv_rows(texts, header.delimiter, skipinitialspace=header.has_spaces, strict=True)
    while True:
        number = header.end + rows.line_num + 1
        try:
            row = next(rows)
            if header.delimiter == "\t" and any(map(_hides_rows, row)):
                raise csv.Error("it may be one cell or several rows")
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"can't read the quoted text from here to line {header.end + rows.line_num}"
            report(FormatError(path, number, f"{cause}: {error}."))
        else:
            yield number, row

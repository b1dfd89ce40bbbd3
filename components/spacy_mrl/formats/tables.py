"""CSV and TSV tables, as spreadsheets save and open them."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..errors import FormatError, MrlError, Report, stop
from ..files import write_text
from .lines import Line, check_line, content_suffix, read_lines

DELIMITERS = "\t,;"
# A spreadsheet takes a cell that opens with one of these for a formula.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r\n])")
_QUOTED = re.compile(r'"[^"]*"')
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
_ESCAPED_CELL = re.compile(r"""(?<![^\t\n])"[^"\t]+""[^"\t]*+(?:""[^"\t]*+)*"(?![^\t\n])""")
_SAMPLE_LINES = 2000
_MAX_HEADER_LINES = 20


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """By the lower-case names of their columns."""


class NoHeaderError(MrlError):
    """No line of the file names the columns that were asked for."""


class _Header(NamedTuple):
    names: list[str]
    delimiter: str
    has_spaces: bool
    """Whether a space follows each delimiter."""
    end: int
    """How many lines the file has up to its end."""


def read_table(
    path: str | Path,
    columns: Sequence[str],
    encoding: str | None,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[Row]:
    lines = read_lines(path, encoding, checked=False)
    return parse_table(path, lines, columns, encoding, stop, aliases)


def has_header(lines: Sequence[Line], column: str) -> bool:
    try:
        return bool(_find_header("", lines, [column], {}))
    except MrlError as error:
        return not isinstance(error, NoHeaderError)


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
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    sample = list(islice(lines, _SAMPLE_LINES))
    header = _find_header(path, sample, columns, aliases or {})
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


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A TSV or, under any other suffix, a CSV."""
    delimiter = "\t" if content_suffix(path) == ".tsv" else ","
    write_text(path, format_header(header, delimiter) + format_rows(rows, delimiter))


def format_header(names: Sequence[str], delimiter: str) -> str:
    """A CSV opens with the byte order mark that Excel needs."""
    return "\ufeff" * (delimiter == ",") + format_rows([names], delimiter)


def format_rows(rows: Iterable[Sequence[object]], delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def unescape_cell(cell: str) -> str:
    """Take off the apostrophe that `write_table` puts before what looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _find_header(
    path: str | Path, lines: Sequence[Line], wanted: Sequence[str], aliases: Mapping[str, str]
) -> _Header:
    keys = [name.lower() for name in wanted]
    for start, line in enumerate(lines):
        readings = (_read_header(lines, start, delimiter, aliases) for delimiter in DELIMITERS)
        if fitting := [header for header in readings if set(keys) <= set(header.names)]:
            header = max(fitting, key=lambda header: len(header.names))
            if repeated := [key for key in keys if header.names.count(key) > 1]:
                raise FormatError(path, line.number, f"two columns are named {repeated[0]}.")
            return header
    kind = "column" if len(wanted) == 1 else "columns"
    raise NoHeaderError(f"{path} has no header line with the {kind} {' and '.join(wanted)}.")


def _read_header(
    lines: Sequence[Line], start: int, delimiter: str, aliases: Mapping[str, str]
) -> _Header:
    texts = (line.text + "\n" for line in lines[start : start + _MAX_HEADER_LINES])
    rows = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    names = [" ".join(cell.lower().split()) for cell in next(rows)]
    while names and not names[-1]:
        names.pop()
    # An alias gives way to a column that has the name itself.
    names = [name if aliases.get(name) in names else aliases.get(name, name) for name in names]
    outside_quotes = _QUOTED.sub("", lines[start].text)
    return _Header(names, delimiter, f"{delimiter} " in outside_quotes, start + rows.line_num)


def _is_unquoted(lines: Sequence[Line]) -> bool:
    """Whether the quotes of a TSV are part of its text, since no spreadsheet would put them so."""
    rows = csv.reader((line.text + "\n" for line in lines), delimiter="\t", strict=True)
    rest = "\n".join(line.text for line in lines)
    has_bare_quotes = _QUOTED_CELL.sub("", rest).count('"') > rest.count('"') / 2
    try:
        if any(_hides_rows(cell) for row in rows for cell in row):
            return True
    except csv.Error:
        # The sample may end inside a quoted cell.
        if rows.line_num < len(lines) or len(lines) < _SAMPLE_LINES - _MAX_HEADER_LINES:
            return not _ESCAPED_CELL.search(rest) or has_bare_quotes
    return has_bare_quotes


def _hides_rows(cell: str) -> bool:
    return "\t" in cell and "\n" in cell


def _split_unquoted(lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
    return ((number, text.split("\t")) for number, text in lines)


def _split_quoted(
    path: str | Path, header: _Header, report: Report, lines: Iterable[Line]
) -> Iterator[tuple[int, list[str]]]:
    texts = (line.text + "\n" for line in lines)
    rows = csv.reader(
        texts, delimiter=header.delimiter, skipinitialspace=header.has_spaces, strict=True
    )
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

"""CSV and TSV tables, as spreadsheets save and open them."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import FormatError, MrlError, Report, stop
from ..files import replacing
from .lines import Line, check_line, content_suffix, read_lines

DELIMITERS = "\t,;"
# A spreadsheet takes a cell that opens with one of these for a formula.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r\n])")


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """By the lower-case names of their columns."""


class NoHeaderError(MrlError):
    """No line of the file names the columns that were asked for."""


def read_table(path: str | Path, columns: Sequence[str], encoding: str | None) -> Iterator[Row]:
    return parse_table(path, read_lines(path, encoding, checked=False), columns, encoding, stop)


def has_header(lines: Iterable[Line], column: str) -> bool:
    try:
        return bool(_find_header("", (Line(n, text.rstrip("\n")) for n, text in lines), [column]))
    except MrlError as error:
        return not isinstance(error, NoHeaderError)


def parse_table(
    path: str | Path,
    lines: Iterator[Line],
    columns: Sequence[str],
    encoding: str | None,
    report: Report,
) -> Iterator[Row]:
    """Stream the rows that aren't empty. A bad one goes to `report`.

    The header is the first line that names all of `columns`, and shows what divides them.
    """
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    checked = (check_line(path, line, encoding) for line in lines)
    (start, first), delimiter, header = _find_header(path, checked, columns)
    rows = csv.reader(
        (line.text + "\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=f"{delimiter} " in first,
        strict=True,
    )
    n_needed = 1 + max(header.index(column.lower()) for column in columns)
    while True:
        number = start + rows.line_num + 1
        try:
            try:
                row = next(rows)
            except StopIteration:
                return
            except csv.Error as error:
                last = start + rows.line_num
                cause = f"can't read the quoted text from here to line {last}: {error}."
                raise FormatError(path, number, cause) from None
            if not check_line(path, Line(number, "".join(row)), encoding).text.strip():
                continue
            if len(row) < n_needed or "".join(row[len(header) :]).strip():
                cause = f"expected {len(header)} columns, got {len(row)}."
                raise FormatError(path, number, f"{cause} Quote text that has a {delimiter!r}.")
        except FormatError as error:
            report(error)
        else:
            yield Row(number, dict(zip(header, row, strict=False)))


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A TSV or, under any other suffix, a CSV with the byte order mark that Excel needs."""
    delimiter, encoding = ("\t", "utf-8") if content_suffix(path) == ".tsv" else (",", "utf-8-sig")
    with replacing(path) as partial, partial.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(_as_text, row) for row in rows)


def unescape_cell(cell: str) -> str:
    """Take off the apostrophe that `write_table` puts before what looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _find_header(
    path: str | Path, lines: Iterator[Line], names: Sequence[str]
) -> tuple[Line, str, list[str]]:
    for line in lines:
        # The likeliest delimiter first, since a header with one needed column fits them all.
        for delimiter in sorted(DELIMITERS, key=line.text.count, reverse=True):
            cells = line.text.rstrip(f" {delimiter}").split(delimiter)
            header = [cell.strip(' "').lower() for cell in cells]
            if all(name.lower() in header for name in names):
                if repeated := [name for name in names if header.count(name.lower()) > 1]:
                    raise FormatError(path, line.number, f"two columns are named {repeated[0]}.")
                return line, delimiter, header
    kind = "column" if len(names) == 1 else "columns"
    raise NoHeaderError(f"{path} has no header line with the {kind} {' and '.join(names)}.")

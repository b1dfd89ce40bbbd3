"""CSV and TSV tables, as spreadsheets save and open them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from ..errors import FormatError, MrlError, Report, at_line, stop
from .lines import Line, check_line, content_suffix, read_lines
from .output import open_output
from .table_headers import MAX_HEADER_LINES, Header, csv_rows, find_header

_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
_ESCAPED_CELL = re.compile(r"""(?<![^\t\n])"[^"\t]+""[^"\t]*+(?:""[^"\t]*+)*"(?![^\t\n])""")
_SAMPLE_LINES = 2000
# A spreadsheet takes a cell that opens with one of these for a formula.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r\n])")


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
    """Stream the rows that aren't empty. A bad one goes to `report`."""
    table = Table(path, lines, columns, encoding, aliases)
    for number, cells in table.rows(report):
        yield Row(number, dict(zip(table.names, cells, strict=False)))


class Table:
    """Its header is the first row that names all of `columns`, and shows what divides them.

    `aliases` gives the column that another heading stands for.
    """

    def __init__(
        self,
        path: str | Path,
        lines: Iterator[Line],
        columns: Sequence[str],
        encoding: str | None,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.path, self._encoding, self._lines = path, encoding, lines
        self._sample = list(islice(lines, _SAMPLE_LINES))
        self._header = header = find_header(path, self._sample, columns, aliases or {})
        check_line(path, self._sample[header.end - 1], encoding)
        self.names, self.delimiter = header.names, header.delimiter
        self._n_needed = 1 + max(self.names.index(column.lower()) for column in columns)

    @cached_property
    def headings(self) -> list[str]:
        """The names as they are written."""
        return next(self._split(self._sample[self._header.start : self._header.end]))

    def list_titles(self) -> Iterator[tuple[int, list[str]]]:
        """The lines above the header, with their cells."""
        for line in self._sample[: self._header.start]:
            yield line.number, next(self._split([check_line(self.path, line, self._encoding)]))

    def rows(self, report: Report, *, keeps_empty: bool = False) -> Iterator[tuple[int, list[str]]]:
        """They can be read once. Each comes with the number of its line."""
        body = self._sample[self._header.end :]
        lines, width = chain(body, self._lines), len(self.names)
        if self.delimiter == "\t" and _is_unquoted(body):
            rows: Iterator[tuple[int, list[str]]] = ((n, text.split("\t")) for n, text in lines)
        else:
            rows = _split_quoted(self.path, self._header, lines, report)
        for number, row in rows:
            with at_line(self.path, number, report):
                line = check_line(self.path, Line(number, "".join(row)), self._encoding)
                is_empty = not line.text.strip()
                if not is_empty and (len(row) < self._n_needed or "".join(row[width:]).strip()):
                    cause = f"expected {width} columns, got {len(row)}."
                    raise MrlError(f"{cause} Quote text that has a {self.delimiter!r}.")
                if keeps_empty or not is_empty:
                    yield number, row

    def _split(self, lines: Iterable[Line]) -> Iterator[list[str]]:
        texts = (line.text for line in lines)
        return csv_rows(texts, self.delimiter, skipinitialspace=self._header.has_spaces)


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


def _split_quoted(
    path: str | Path, header: Header, lines: Iterable[Line], report: Report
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


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A TSV or, under any other suffix, a CSV."""
    delimiter = "\t" if content_suffix(path) == ".tsv" else ","
    with open_output(path) as file:
        file.write((format_header(header, delimiter) + format_rows(rows, delimiter)).encode())


def format_header(names: Sequence[str], delimiter: str) -> str:
    """A CSV opens with the byte order mark that Excel needs."""
    return "\ufeff" * (delimiter == ",") + format_rows([names], delimiter)


def format_rows(rows: Iterable[Sequence[object]], delimiter: str) -> str:
    # The csv module quotes a carriage return only if its own lines end with one.
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter)
    writer.writerows(map(_as_text, row) for row in rows)
    return "".join(line.removesuffix("\r\n") + "\n" for line in lines)


def unescape_cell(cell: str) -> str:
    """Take off the apostrophe that `write_table` puts before what looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

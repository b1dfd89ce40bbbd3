"""Find a table's header, which may lie under a title, but not among the rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import FormatError, MrlError
from .lines import Line

DELIMITERS = "\t,;"
MAX_HEADER_LINES = 20
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER = re.compile(r"\W*+\d[\W\d]*")  # or a date
# A number or a sentence, which no column is likely to be called.
_VALUE = re.compile(rf"{_NUMBER.pattern}|\S*+ .*[.!]|(?:\S+ ){{6}}.*")


class NoHeaderError(MrlError):
    """No line of the file names the columns that were asked for."""


class RowAsHeaderError(NoHeaderError):
    """The only line that seems to is a row, under a header with other names."""


class Header(NamedTuple):
    names: list[str]
    delimiter: str
    has_spaces: bool
    """Whether a space follows each delimiter."""
    start: int
    end: int
    """The indices of its first line, and of the line after its last."""

    @property
    def has_values(self) -> bool:
        return any(map(_VALUE.fullmatch, self.names))


def has_header(lines: Sequence[Line], column: str) -> bool:
    """Whether this is a table, though its header may yet be at fault."""
    try:
        return bool(find_header("", lines, [column], {}))
    except MrlError as error:
        return type(error) is not NoHeaderError


def find_header(
    path: str | Path, lines: Sequence[Line], wanted: Sequence[str], aliases: Mapping[str, str]
) -> Header:
    """`aliases` gives the column that another heading stands for."""
    keys = [name.lower() for name in wanted]
    starts = [i for i, line in enumerate(lines) if line.text.strip(DELIMITERS + " ")]

    def fitting(start: int) -> Header | None:
        readings = (_use_aliases(_read_row(lines, start, d), aliases) for d in DELIMITERS)
        headers = (header for header in readings if set(keys) <= set(header.names))
        return max(headers, key=lambda header: len(header.names), default=None)

    kind = "column" if len(wanted) == 1 else "columns"
    missing = f"{path} has no header line with the {kind} {' and '.join(wanted)}"
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        if not (header := fitting(start)):
            continue
        below = fitting(following) if following and len(header.names) == 1 else None
        if below and len(below.names) > 1 and not (below.has_spaces or below.has_values):
            continue  # a title that is also the column's name
        if own := _header_above(lines, header):
            cause = f"line {lines[start].number} seems to be a row, under the header {own!r:.60}"
            raise RowAsHeaderError(f"{missing}: {cause}. A title needs an empty row under it.")
        if repeated := [key for key in keys if header.names.count(key) > 1]:
            raise FormatError(path, lines[start].number, f"two columns are named {repeated[0]}.")
        return header
    raise NoHeaderError(f"{missing}.")


def csv_rows(texts: Iterable[str], delimiter: str, **dialect: Any) -> Any:
    """A `csv.reader` of lines that lack their ends, which takes a cell of any length."""
    csv.field_size_limit(2**31 - 1)
    return csv.reader((text + "\n" for text in texts), delimiter=delimiter, **dialect)


def read_rows(lines: Sequence[Line], delimiter: str, start: int = 0) -> Iterator[Header]:
    """Each row, as the header that it might be."""
    while start < len(lines):
        yield (row := _read_row(lines, start, delimiter))
        start = row.end


def _read_row(lines: Sequence[Line], start: int, delimiter: str) -> Header:
    texts = (line.text for line in lines[start : start + MAX_HEADER_LINES])
    rows = csv_rows(texts, delimiter, skipinitialspace=True)
    names = [" ".join(cell.lower().split()) for cell in next(rows)]
    while names and not names[-1]:
        names.pop()
    has_spaces = f"{delimiter} " in _QUOTED.sub("", lines[start].text)
    return Header(names, delimiter, has_spaces, start, start + rows.line_num)


def _use_aliases(header: Header, aliases: Mapping[str, str]) -> Header:
    """An alias gives way to a column that has the name itself."""
    names = header.names
    return header._replace(
        names=[n if aliases.get(n) in names else aliases.get(n, n) for n in names]
    )


def _header_above(lines: Sequence[Line], found: Header) -> str | None:
    """The header of the table that `found` is just a row of, if it is."""
    for delimiter in DELIMITERS:
        *before, own = takewhile(lambda row: row.start <= found.start, read_rows(lines, delimiter))
        above = [row for row in before if not lines[row.start].text.startswith("# ")]
        is_inside = own.start < found.start  # of a quoted cell
        if len(own.names) < 2:
            # In a single column, only a title of one line can be told from rows.
            is_run = sum(bool(row.names) and row in above for row in before[-2:]) == 2
            headers = [row for row in above if row.names and is_run and len(found.names) == 1]
        elif not is_inside and len(own.names) < len(found.names) and not found.has_spaces:
            continue  # this delimiter is just a mark in a heading
        else:
            headers = [r for r in above if len(r.names) >= len(own.names) and _n_filled(r) > 1]
            if not (is_inside or own.has_values):  # then what is above may be a title
                is_apart = not before or not before[-1].names
                if is_apart or (len(above) == 1 and _heads_numbers(lines, own)):
                    continue
                headers = [
                    r for r in headers if not r.has_values and r.has_spaces <= own.has_spaces
                ]
        if headers:
            return lines[headers[0].start].text
    return None


def _n_filled(row: Header) -> int:
    return sum(map(bool, row.names))


def _heads_numbers(lines: Sequence[Line], row: Header) -> bool:
    """Whether some column has a word in this row, and numbers in the next few."""
    below = (own.names for own in islice(read_rows(lines, row.delimiter, row.end), 3) if own.names)
    columns = zip(row.names, *below, strict=False)
    return any(name and cells and all(map(_NUMBER.fullmatch, cells)) for name, *cells in columns)

"""Find a table's header, which may lie under a title, but not among the rows."""

import csv
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import FormatError, MrlError
from ..lines import Line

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
    end: int
    """How many lines the file has up to its end."""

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
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    keys = [name.lower() for name in wanted]
    starts = [i for i, line in enumerate(lines) if line.text.strip(DELIMITERS + " ")]

    def fitting(start: int) -> Header | None:
        readings = (_use_aliases(read_header(lines, start, d), aliases) for d in DELIMITERS)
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
        if own := _header_above(lines, start, header):
            cause = f"line {lines[start].number} seems to be a row, under the header {own:.60}"
            raise RowAsHeaderError(f"{missing}: {cause}. A title needs an empty row under it.")
        if repeated := [key for key in keys if header.names.count(key) > 1]:
            raise FormatError(path, lines[start].number, f"two columns are named {repeated[0]}.")
        return header
    raise NoHeaderError(f"{missing}.")


def read_header(lines: Sequence[Line], start: int, delimiter: str) -> Header:
    """The row that starts at this index, whatever it holds."""
    texts = (line.text + "\n" for line in lines[start : start + MAX_HEADER_LINES])
    rows = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    names = [" ".join(cell.lower().split()) for cell in next(rows)]
    while names and not names[-1]:
        names.pop()
    outside_quotes = _QUOTED.sub("", lines[start].text)
    return Header(names, delimiter, f"{delimiter} " in outside_quotes, start + rows.line_num)


def _use_aliases(header: Header, aliases: Mapping[str, str]) -> Header:
    """An alias gives way to a column that has the name itself."""
    names = header.names
    return header._replace(
        names=[n if aliases.get(n) in names else aliases.get(n, n) for n in names]
    )


def _header_above(lines: Sequence[Line], start: int, found: Header) -> str | None:
    """The header of the table that the line at `start` is a row of, if it is one."""
    for delimiter in DELIMITERS:
        rows, end = {}, 0
        while end <= start:
            rows[end] = read_header(lines, end, delimiter)
            end = rows[end].end
        first, own = rows.popitem()
        above = {i: row for i, row in rows.items() if not lines[i].text.startswith("# ")}
        if len(own.names) < 2:
            # In a single column, only a title of one line can be told from rows.
            is_run = all(i in above and above[i].names for i in (first - 1, first - 2))
            if is_run and len(found.names) == 1:
                return next(lines[i].text for i, row in above.items() if row.names)
            continue
        if first == start and len(own.names) < len(found.names) and not found.has_spaces:
            continue  # this delimiter is just a mark in a heading
        is_set_apart = first - 1 in rows and not rows[first - 1].names
        is_set_apart |= len(above) == 1 and _heads_numbers(lines, own)
        for i, row in above.items():
            is_as_wide = len(row.names) >= len(own.names) and sum(map(bool, row.names)) > 1
            is_like_header = not row.has_values and row.has_spaces <= own.has_spaces
            is_row = first < start or own.has_values or (is_like_header and not is_set_apart)
            if is_as_wide and is_row:
                return lines[i].text
    return None


def _heads_numbers(lines: Sequence[Line], row: Header) -> bool:
    """Whether some column has a word in this row, and numbers in the next few."""
    starts = range(row.end, min(row.end + 3, len(lines)))
    below = (read_header(lines, start, row.delimiter).names for start in starts)
    columns = zip(row.names, *filter(None, below), strict=False)
    return any(name and cells and all(map(_NUMBER.fullmatch, cells)) for name, *cells in columns)

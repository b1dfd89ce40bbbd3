"""Write tables whose text stays text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace

from ..lines import content_suffix
from ..output import open_output

# A spreadsheet takes a cell that opens with one of these for a formula.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r\n])")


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

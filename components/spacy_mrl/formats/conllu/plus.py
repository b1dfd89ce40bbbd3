"""CoNLL-U Plus, whose `# global.columns` names its columns, as rows of the standard ten."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...doc.biose import split_nested
from ...errors import FormatError, MrlError, Report, at_line, stop
from ..lines import Line
from .entities import TAG_KEYS
from .fields import ENTITY_KEY, INNER_ENTITY_KEY, Row, comment_value, escape_value, update_misc

_STANDARD = [name.upper() for name in Row._fields]
_OTHER_NAMES = {"TOKEN": "FORM", "WORD": "FORM"}
_UNSET = ("_", "*")
_ENTITY_NAME = re.compile(r"(?<![A-Z])(?:NE|NER|ENT|ENTITY|ENTITIES)(?![A-Z])")
_OTHER_SPANS_NAME = re.compile("CHUNK|MWE|SRL")


class TagColumnError(MrlError):
    """The column that was asked for has no tags, though the file may have them elsewhere."""


def declared_columns(line: str) -> list[str] | None:
    """The names that a `# global.columns` line gives, or None for any other line."""
    value = comment_value(line, "global.columns") if line.startswith("#") else None
    if value is None:
        return None
    names = value.upper().replace(",", " ").split()
    return names if "FORM" in names else [_OTHER_NAMES.get(name, name) for name in names]


def standard_blocks(
    path: str | Path,
    blocks: Iterable[Sequence[Line]],
    report: Report = stop,
    entity_column: str | None = None,
) -> Iterator[list[Line]]:
    """Plain CoNLL-U passes as it is. Other columns go to MISC, and a bad sentence to `report`."""
    names = _STANDARD
    for block in blocks:
        comments = []
        for line in (line for line in block if line.text.startswith("#")):
            if (declared := declared_columns(line.text)) is not None:
                names = _check_names(path, line, declared)
            if declared in (None, _STANDARD):
                comments.append(line)
        rows = [line for line in block if not line.text.startswith("#")]
        with at_line(path, block[0].number, report):
            if names != _STANDARD:
                named = (_name_cells(path, line, names) for line in rows)
                texts = (_standard_row(own, i, entity_column) for i, own in enumerate(named, 1))
                rows = [Line(line.number, text) for line, text in zip(rows, texts, strict=True)]
            yield from filter(None, [comments + rows])


def find_entity_column(path: str | Path, lines: Iterable[Line], chosen: int | None) -> str | None:
    """The name of the column with entity tags. `chosen` counts from 1."""
    names: list[str] = []
    filled, tagged = Counter[str](), Counter[str]()
    for _, text in lines:
        if text.startswith("#"):
            names = declared_columns(text) or names
        elif names:
            for name, cell in zip(names, map(str.strip, text.split("\t")), strict=False):
                if name not in _STANDARD and cell and cell not in _UNSET:
                    filled[name] += 1
                    tagged[name] += bool(split_nested(cell))
    found = [name for name in names if 2 * tagged[name] > filled[name]]
    if chosen:
        if chosen > len(names) or names[chosen - 1] not in found:
            raise TagColumnError(f"{path} has no entity tags in column {chosen}.")
        return names[chosen - 1]
    found = [name for name in found if not _OTHER_SPANS_NAME.search(name)]
    found = [name for name in found if _ENTITY_NAME.search(name)] or found
    if len(found) > 1:
        columns = " and ".join(f"{names.index(name) + 1} ({name})" for name in found)
        remedy = "Choose with --tag-column, or tag_column in Python."
        raise MrlError(f"{path}: columns {columns} hold entity tags. {remedy}")
    return next(iter(found), None)


def _check_names(path: str | Path, line: Line, names: list[str]) -> list[str]:
    if "FORM" not in names:
        raise FormatError(path, line.number, "global.columns has no FORM, so there are no words.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise FormatError(path, line.number, f"global.columns names {repeated[0]} twice.")
    return names


def _name_cells(path: str | Path, line: Line, names: Sequence[str]) -> dict[str, str]:
    cells = [cell.strip(" ") for cell in line.text.split("\t")]
    if len(cells) < len(names) or any(cells[len(names) :]):
        cause = f"expected the {len(names)} columns of global.columns, divided by tabs"
        raise FormatError(path, line.number, f"{cause}, got {len(cells)}.")
    return {name: cell for name, cell in zip(names, cells, strict=False) if cell}


def _standard_row(cells: dict[str, str], number: int, entity_column: str | None) -> str:
    others: dict[str, str | None] = {
        name: escape_value(cell)
        for name, cell in cells.items()
        if name not in (*_STANDARD, entity_column) and cell not in _UNSET
    }
    if entity_column:  # it takes the place of any tags in MISC
        others |= dict.fromkeys([ENTITY_KEY, INNER_ENTITY_KEY, *TAG_KEYS])
        if (cell := cells.get(entity_column, "_")) not in _UNSET:
            others[TAG_KEYS[0]] = "+".join(split_nested(cell) or [cell])
    misc = update_misc(cells.get("MISC", "_"), others)
    row = {"ID": str(number), "FORM": ""} | cells | {"MISC": misc}
    return "\t".join(row.get(name, "_") for name in _STANDARD)

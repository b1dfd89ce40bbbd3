"""Put together the words and labels that were cut at their spaces, as in `Novi Sad _ B-Job Title`.

A row's shape has a letter a cell: O for that tag, B for any other, and a dash for what is no tag.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...doc.biose import split_nested
from ...errors import FormatError

_REMEDY = "Divide the columns by tabs."


class Row(NamedTuple):
    number: int
    cells: list[str]
    has_tabs: bool


def split_row(number: int, text: str) -> Row:
    if "\t" in text.rstrip():
        return Row(number, [cell.strip() for cell in text.split("\t")], has_tabs=True)
    word, filler, tag = text.strip().rpartition(" -X- _ ")  # as Label Studio writes every row
    if word and split_nested(tag):
        return Row(number, [word, *filler.split(), tag], has_tabs=True)
    return Row(number, re.split(" +", text.strip()), has_tabs=False)


def join_cells(path: str | Path, rows: Sequence[Row], word: int) -> None:
    """Give the rows that have too many cells the columns of the others. `word` is an index."""
    shapes = [_shape(row.cells) for row in rows]
    if not (usual := _usual_shape(shapes)):
        return
    if usual[word : word + 1] != "-":  # what looked like a word's number is the word
        word = 0
    regular = [row.cells for row, own in zip(rows, shapes, strict=True) if len(own) == len(usual)]
    values = [set(column) for column in zip(*regular, strict=True)]
    is_lexical = [  # as lemmas are, which have spaces where their words do
        2 * sum(row[i][:2].lower() == row[word][:2].lower() for row in regular) > len(regular)
        for i in range(len(values))
    ]
    parts = ["(.)" if kind == "-" else "(O|B-*)" for kind in usual]
    pattern = re.compile("".join([*parts[:word], "(.-*)", *parts[word + 1 :]]))
    for row, shape in zip(rows, shapes, strict=True):
        if len(shape) <= len(usual):
            continue
        cause = f"expected {len(usual)} columns, got {len(shape)}"
        if row.has_tabs:  # it may have more at its end, but no tag out of its place
            is_shifted = any(own == "-" != kind for kind, own in zip(usual, shape, strict=False))
            if is_shifted and row.cells[word]:
                raise FormatError(path, row.number, f"{cause}. Quote a word with a separator.")
            continue
        found = pattern.fullmatch(shape)
        groups = [row.cells[slice(*found.span(i + 1))] for i in range(len(usual))] if found else []
        # The last of a column's parts must not fit the next column just as well.
        lasts = [(i, own[-1]) for i, own in enumerate(groups[:-1], 1) if len(own) > 1]
        if not groups or any(is_lexical[i] or last in values[i] for i, last in lasts):
            cause += ", and can't tell which has a space in it."
            raise FormatError(path, row.number, f"{cause} {_REMEDY}")
        row.cells[:] = map(" ".join, groups)


def check_labels_are_whole(path: str | Path, rows: Sequence[Row], index: int) -> None:
    """Only a row that is tagged O shows that what follows a tag is a column of its own."""
    if any(row.cells[index] == "O" for row in rows):
        return
    for number, cells, has_tabs in rows:
        if not has_tabs and cells[index + 1 :] and not split_nested(cells[index + 1]):
            cause = f"can't tell whether {cells[index + 1]!r} is a part of {cells[index]!r}."
            raise FormatError(path, number, f"{cause} {_REMEDY}")


def _shape(cells: Sequence[str]) -> str:
    kinds = ("O" if cell == "O" else "B" if split_nested(cell) else "-" for cell in cells[1:])
    return "-" + "".join(kinds)


def _usual_shape(shapes: Sequence[str]) -> str:
    """The commonest of the rows outside entities, where no label can add cells."""
    counts = Counter(shape for shape in shapes if "O" in shape and "B" not in shape)
    if counts:
        return min(counts, key=lambda shape: (-counts[shape], len(shape)))
    bare = "-" if 2 * shapes.count("-") >= len(shapes) else ""  # a list of words, with no tags
    return min((shape for shape in shapes if "B" in shape), key=len, default=bare)

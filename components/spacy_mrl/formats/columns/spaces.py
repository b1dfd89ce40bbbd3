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
    for row, shape in zip(rows, shapes, strict=True):
        if len(shape) <= len(usual) or (row.has_tabs and _fits(usual, shape)):
            continue
        found = re.fullmatch(_pattern(usual, word, labels=not row.has_tabs), shape)
        groups = [row.cells[slice(*found.span(i + 1))] for i in range(len(usual))] if found else []
        # The last of a column's parts must not fit the next column just as well.
        lasts = [(i, parts[-1]) for i, parts in enumerate(groups[:-1], 1) if len(parts) > 1]
        if groups and not any(is_lexical[i] or last in values[i] for i, last in lasts):
            row.cells[:] = map(" ".join, groups)
        elif not row.has_tabs:
            cause = f"expected {len(usual)} columns, got {len(shape)}, and can't tell which"
            raise FormatError(path, row.number, f"{cause} has a space in it. {_REMEDY}")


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


def _fits(usual: str, shape: str) -> bool:
    return all(own != "-" for kind, own in zip(usual, shape, strict=False) if kind != "-")


def _pattern(usual: str, word: int, *, labels: bool) -> str:
    parts = ["(.)" if kind == "-" else "(O|B-*)" if labels else "([OB])" for kind in usual]
    parts[word] = "(.-*)"
    return "".join(parts)

"""A file's documents, each with what stands around its text: other cells, keys or blank lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import Any, Literal

from ...errors import FormatError, MrlError, Report, at_line
from ...formats.documents import TEXT_KEYS, Document, TextReader, find_text_key, reporting
from ...formats.json_lines import check_text, json_values
from ...formats.kinds import InputFormat
from ...formats.lines import Line
from ...formats.saved.json_reader import is_saved_doc
from ...formats.saved.json_writer import ANALYSIS_KEYS
from ...formats.tables import Table

Shape = Literal["text", "table", "json"]
Place = str | int
"""A key of an object, or the index of a cell."""

_NEW_DOCUMENT = re.compile(r"#\s*newdoc")
_SENTENCE_FORMATS = (InputFormat.CONLLU, InputFormat.COLUMNS, InputFormat.VERTICAL)


@dataclass
class Unit:
    """One document. Its names are hidden in all its parts, and each has one tag throughout."""

    path: str
    line: int
    parts: list[Document]
    """They are redacted. All else in it is copied."""
    ending: str = "\n"
    """What follows each part, in plain text."""
    record: Any = None
    """The object or the list of cells that the parts are in."""
    places: Sequence[Place] = ()
    is_title: bool = False
    """Whether it stands above a table's header."""

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)


@dataclass
class Source:
    path: str
    shape: Shape
    units: Iterator[Unit]
    keeps_lines: bool = False
    """Whether each unit is to stay on the line that it was on."""
    header: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The columns that are not redacted."""
    delimiter: str = ","
    is_one_object: bool = False


def open_source(
    path: str, reader: TextReader, columns: Sequence[str], report: Report
) -> Source | None:
    """None if the file can't be read at all. `columns` are those with text, if not the usual."""
    with reporting(report):
        form, lines = reader.open(path, checked=False)
        bare = (Line(number, text.rstrip("\n")) for number, text in lines)
        if form == InputFormat.CSV:
            names = [name.lower() for name in columns or TEXT_KEYS[:1]]
            table = Table(path, bare, names, reader.encoding)
            kept = [a for a, b in zip(table.headings, table.names, strict=False) if b not in names]
            rows = _guard(_read_rows(table, names, report), report)
            return Source(path, "table", rows, False, table.headings, kept, table.delimiter)
        if form in (InputFormat.JSON, InputFormat.JSONL):
            first = next((line for line in bare if line.text.strip()), Line(1, ""))
            objects = _read_objects(path, chain([first], bare), columns, reader.encoding, report)
            is_one_object = form == InputFormat.JSON and first.text.lstrip().startswith("{")
            return Source(path, "json", _guard(objects, report), is_one_object=is_one_object)
        documents = _guard(reader.parse(path, form, lines, report), report)
        keeps_lines = form in (InputFormat.LINES, InputFormat.TOKENS)
        return Source(path, "text", _group(path, form, documents), keeps_lines)
    return None


def _guard(items: Iterator[Any], report: Report) -> Iterator[Any]:
    with reporting(report):
        yield from items


def _group(path: str, form: InputFormat, documents: Iterator[Document]) -> Iterator[Unit]:
    """A text's parts are one document. So are a corpus's sentences, up to each `# newdoc`."""
    if form == InputFormat.TEXT:
        if parts := list(documents):
            yield Unit(path, 1, parts, ending="")
    elif form in _SENTENCE_FORMATS:
        for _, numbered in groupby(_number_documents(documents), key=lambda pair: pair[0]):
            parts = [sentence for _, sentence in numbered]
            yield Unit(path, parts[0].line, parts)
    else:
        yield from (Unit(path, document.line, [document]) for document in documents)


def _number_documents(sentences: Iterable[Document]) -> Iterator[tuple[int, Document]]:
    number = 0
    for sentence in sentences:
        number += any(_NEW_DOCUMENT.match(row.text) for row in sentence.rows)
        yield number, sentence


def _read_rows(table: Table, columns: Sequence[str], report: Report) -> Iterator[Unit]:
    """A row that can't be read stays as an empty one."""
    path, faults = str(table.path), list[MrlError]()
    for line, cells in table.list_titles():
        yield _take_cells(path, line, cells, range(len(cells)), is_title=True)
    places = [table.names.index(column) for column in columns]
    for line, cells in table.rows(faults.append, keeps_empty=True):
        yield from _blank_rows(table, faults, report)
        if len(cells) > len(table.headings) and cells[max(places) + 1].startswith(" "):
            cause = f"this row is too wide. Quote text that has a {table.delimiter!r}."
            faults.append(FormatError(path, line, cause))
        else:
            yield _take_cells(path, line, cells, places, is_title=False)
    yield from _blank_rows(table, faults, report)


def _blank_rows(table: Table, faults: list[MrlError], report: Report) -> Iterator[Unit]:
    while faults:
        report(faults.pop(0))
        yield Unit(str(table.path), 0, [], record=[""] * len(table.names))


def _take_cells(
    path: str, line: int, cells: list[str], places: Iterable[int], *, is_title: bool
) -> Unit:
    filled = [i for i in places if i < len(cells) and cells[i].strip()]
    parts = [Document(path, line, cells[i], InputFormat.CSV) for i in filled]
    return Unit(path, line, parts, record=cells, places=filled, is_title=is_title)


def _read_objects(
    path: str, lines: Iterable[Line], columns: Sequence[str], encoding: str | None, report: Report
) -> Iterator[Unit]:
    """An analysis that `annotate` saved spells every word again, and is dropped with its ID."""
    choices: list[Sequence[str]] = [[name] for name in columns] or [TEXT_KEYS]
    for line, _, value in json_values(path, lines, encoding, report):
        with at_line(path, line, report):
            if isinstance(value, str):
                yield Unit(path, line, [Document(path, line, check_text(value), InputFormat.JSON)])
                continue
            keys = [find_text_key(value, names) for names in choices]
            parts = [Document(path, line, check_text(value[key]), InputFormat.JSON) for key in keys]
            dropped = ANALYSIS_KEYS if is_saved_doc(value) else ()
            record = {key: own for key, own in value.items() if key in keys or key not in dropped}
            yield Unit(path, line, parts, record=record, places=keys)

"""Stream the text of a file, as documents or as paragraphs, in any input format."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import add
from pathlib import Path
from typing import Any

from ..characters import is_blank
from ..errors import MrlError, Report, at_line, describe_os_error, stop
from .columns.reader import read_words
from .columns.spreadsheet import token_columns
from .conllu.fields import Row
from .conllu.plus import standard_blocks
from .corpus_markup import conllu_text, vertical_sentences, wiki_articles
from .json_lines import check_text, json_values
from .kinds import InputFormat, refuse_formatted
from .lines import Line, check_line, content_suffix, filled_rows, group_blocks, read_lines, unquote
from .saved.origins import Origin
from .sniffing import SAMPLE_LINES, find_format
from .table_headers import NoHeaderError
from .tables import parse_table

# A longer file is read in parts. One ends at a blank line or, failing that, at a line's end.
PART_CHARACTERS = 100_000
_LAST_RESORT = 5 * PART_CHARACTERS
TEXT_KEYS = ("text", "content")  # OSCAR's releases have one or the other
_PAUSE = re.compile(r"(?s).*[.?!]\s+|.*\s")


@dataclass(frozen=True)
class Document:
    path: str
    line: int
    text: str
    form: InputFormat
    origin: Origin = field(default_factory=Origin)
    rows: tuple[Line, ...] = ()
    """For a sentence of CoNLL-U or of columns, its lines."""

    @property
    def size(self) -> int:
        return len(self.text)


@dataclass(frozen=True)
class TextReader:
    """Without `form`, a file's suffix tells the format, or else its first lines.

    With `sniff`, a .csv or .tsv with no header may be prose, which is otherwise an error.
    """

    form: InputFormat | None = None
    column: str | None = None
    encoding: str | None = None
    sniff: bool = True

    def documents(self, path: str | Path, report: Report = stop) -> Iterator[Document]:
        """A bad document goes to `report`, and the rest are read."""
        with reporting(report):
            yield from self.parse(str(path), *self.open(path, checked=False), report)

    def paragraphs(self, path: str | Path) -> Iterator[str]:
        """Each line of each document that has any text."""
        form, lines = self.open(path, checked=True)
        texts: Iterable[str] = (line.text for line in lines)
        if form not in (InputFormat.TEXT, InputFormat.LINES):
            documents = self.parse(str(path), form, lines, stop)
            texts = (text for document in documents for text in _plain(document).splitlines())
        return filter(None, map(str.strip, texts))

    def open(self, path: str | Path, *, checked: bool) -> tuple[InputFormat, Iterator[Line]]:
        if not self.form:
            refuse_formatted(path)
        lines = read_lines(path, self.encoding, keep_ends=True, checked=checked)
        if self.form:
            return self.form, lines
        sample = list(islice(lines, SAMPLE_LINES))
        refuse_formatted(path, "".join(line.text[:100] for line in sample))
        bare = [Line(number, text.rstrip("\n")) for number, text in sample]
        form = find_format(path, bare, self.column)
        if form == InputFormat.TEXT and not self.sniff and content_suffix(path) in (".csv", ".tsv"):
            form = InputFormat.CSV
        return form, chain(sample, lines)

    def parse(
        self, path: str, form: InputFormat, lines: Iterator[Line], report: Report
    ) -> Iterator[Document]:
        checked = (check_line(path, line, self.encoding) for line in lines)
        bare = (Line(number, text.rstrip("\n")) for number, text in lines)
        keys = [self.column] if self.column else TEXT_KEYS
        if form == InputFormat.TEXT:
            yield from _read_parts(path, checked)
        elif form == InputFormat.CSV:
            for line, cells in parse_table(path, bare, keys[:1], self.encoding, report):
                text = cells.pop(keys[0].lower())
                yield Document(path, line, text, form, _origin(path, line, cells))
        elif form in (InputFormat.JSON, InputFormat.JSONL):
            for line, number, value in json_values(path, bare, self.encoding, report):
                with at_line(path, line, report):
                    text, fields = _split_object(value, keys)
                    yield Document(path, line, text, form, _origin(path, number, fields))
        elif form in (InputFormat.WIKI, InputFormat.VERTICAL):
            split = wiki_articles if form == InputFormat.WIKI else vertical_sentences
            for line, text in split(checked):
                yield Document(path, line, text, form, _origin(path, line, {}))
        else:
            for block in _split_sentences(path, form, bare, report):
                with at_line(path, block[0].number, report):
                    rows = tuple(check_line(path, row, self.encoding) for row in block)
                    yield from _read_sentence(path, form, rows)


@contextmanager
def reporting(report: Report) -> Iterator[None]:
    """A fault that ends the reading of a file goes to `report`."""
    try:
        yield
    except NoHeaderError as error:
        remedy = "Name the text's column with --column, or pass --input-format text."
        report(MrlError(f"{error} {remedy}"))
    except MrlError as error:
        report(error)
    except OSError as error:
        report(MrlError(describe_os_error(error)))


def find_text_key(value: Any, names: Sequence[str]) -> str:
    """The first of these keys that an object has, in any case."""
    if not isinstance(value, dict):
        raise MrlError("expected a JSON object, or a text.")
    for name in names:
        keys = [name] if name in value else [k for k in value if k.lower() == name.lower()]
        if len(keys) == 1:
            return keys[0]
    cause = f"this object has no {' or '.join(map(repr, names))}."
    raise MrlError(f"{cause} Name the key of the text with --column.")


def _split_object(value: Any, names: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The text, and the other fields."""
    fields = {names[0]: value} if isinstance(value, str) else value
    key = find_text_key(fields, names)
    return check_text(fields.pop(key)), fields


def _split_sentences(
    path: str, form: InputFormat, lines: Iterator[Line], report: Report
) -> Iterable[Sequence[Line]]:
    if form == InputFormat.CONLLU:
        return standard_blocks(path, map(unquote, group_blocks(lines)), report)
    return group_blocks(token_columns(lines)) if form == InputFormat.COLUMNS else zip(lines)


def _read_sentence(path: str, form: InputFormat, rows: tuple[Line, ...]) -> Iterator[Document]:
    number, text = rows[0]
    origin = _origin(path, number, {})
    if form == InputFormat.COLUMNS and rows[-1].text.rstrip().count("\t") == len(Row._fields) - 1:
        form = InputFormat.CONLLU
    if form == InputFormat.CONLLU:
        if filled_rows(rows):
            yield Document(path, number, conllu_text(rows), form, origin, rows)
    elif form == InputFormat.COLUMNS:
        words, gaps = read_words(path, rows)
        if words:
            yield Document(path, number, "".join(map(add, words, gaps[1:])), form, origin, rows)
    elif not is_blank(text):
        yield Document(path, number, text, form, origin)


def _read_parts(path: str, lines: Iterable[Line]) -> Iterator[Document]:
    held: list[str] = []
    first, size, offset = 1, 0, 0

    def part() -> Document:
        origin = Origin(id=_printable(path), offset=offset)
        return Document(path, first, "".join(held), InputFormat.TEXT, origin)

    for number, text in _cut_long(lines):
        is_new_paragraph = size >= PART_CHARACTERS and held[-1].isspace() and not text.isspace()
        if is_new_paragraph or (held and size + len(text) > _LAST_RESORT):
            yield part()
            held, first, size, offset = [], number, 0, offset + size
        held.append(text)
        size += len(text)
    yield part()


def _cut_long(lines: Iterable[Line]) -> Iterator[Line]:
    """A line too long for one part is cut after stops, or else at spaces."""
    for number, text in lines:
        start = 0
        while len(text) - start > _LAST_RESORT:
            if not (pause := _PAUSE.match(text, start, start + _LAST_RESORT)):
                break
            yield Line(number, text[start : pause.end()])
            start = pause.end()
        yield Line(number, text[start:])


def _plain(document: Document) -> str:
    """wikiextractor's JSON has HTML entities in its text."""
    meta = document.origin.get("meta")
    is_article = isinstance(meta, dict) and {"revid", "title"} <= meta.keys()
    return html.unescape(document.text) if is_article else document.text


def _origin(path: str, number: int, fields: dict[str, Any]) -> Origin:
    own_id = fields.get("id")
    name = f"{_printable(path)}:{number}" if own_id in (None, "") else own_id
    return Origin(id=name, meta=fields) if fields else Origin(id=name)


def _printable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()

"""Stream the text of files and folders, as documents or as paragraphs, in any input format."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from pydantic import JsonValue

from ..characters import is_blank
from ..errors import FormatError, MrlError, Report, describe_os_error, stop
from .columns.reader import read_words
from .conllu.fields import Row
from .conllu.plus import declared_columns, standard_blocks
from .corpus_markup import conllu_text, token_columns, vertical_sentences, wiki_articles
from .json_lines import JsonValueAt, json_values, take_text
from .kinds import INPUT_FORMATS, InputFormat, refuse_formatted
from .lines import Line, check_line, content_suffix, group_blocks, read_lines, unquote
from .sniffing import SAMPLE_LINES, has_token_columns, sniff_format
from .tables import NoHeaderError, has_header, parse_table

# A longer file is read in parts. One ends at a blank line or, failing that, at a line's end.
PART_CHARACTERS = 100_000
_LAST_RESORT = 5 * PART_CHARACTERS
_TEXT_KEYS = ("text", "content")  # OSCAR's releases have one or the other
_PAUSE = re.compile(r"(?s).*[.?!]\s+|.*\s")

Origin = dict[str, JsonValue]
"""A document's `id`, and any `offset` in its file or `meta` beside its text."""


@dataclass(frozen=True)
class Document:
    path: str
    line: int
    text: str
    form: InputFormat
    origin: Origin = field(default_factory=dict)
    rows: tuple[Line, ...] = ()
    """For a sentence of CoNLL-U or of columns, its lines."""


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
        try:
            yield from self._parse(str(path), *self._open(path, checked=False), report)
        except NoHeaderError as error:
            remedy = "Name the text's column with --column, or pass --input-format text."
            report(MrlError(f"{error} {remedy}"))
        except MrlError as error:
            report(error)
        except OSError as error:
            report(MrlError(describe_os_error(error)))

    def paragraphs(self, path: str | Path) -> Iterator[str]:
        """Each line of each document that has any text."""
        form, lines = self._open(path, checked=True)
        texts: Iterable[str] = (line.text for line in lines)
        if form not in (InputFormat.TEXT, InputFormat.LINES):
            documents = self._parse(str(path), form, lines, stop)
            texts = (text for document in documents for text in _plain(document).splitlines())
        return filter(None, map(str.strip, texts))

    def _open(self, path: str | Path, *, checked: bool) -> tuple[InputFormat, Iterator[Line]]:
        if not self.form:
            refuse_formatted(path)
        lines = read_lines(path, self.encoding, keep_ends=True, checked=checked)
        if self.form:
            return self.form, lines
        sample = list(islice(lines, SAMPLE_LINES))
        refuse_formatted(path, "".join(line.text[:100] for line in sample))
        bare = [Line(number, text.rstrip("\n")) for number, text in sample]
        return self._find_format(INPUT_FORMATS.get(content_suffix(path)), bare), chain(
            sample, lines
        )

    def _find_format(self, by_suffix: InputFormat | None, sample: list[Line]) -> InputFormat:
        if any(declared_columns(line.text) for line in unquote(sample)):
            return InputFormat.CONLLU
        if by_suffix not in (None, InputFormat.CSV):
            return by_suffix
        if self.column and has_header(sample if by_suffix else sample[:1], self.column):
            return InputFormat.CSV
        if by_suffix and has_token_columns(sample, self._column):
            return InputFormat.COLUMNS
        if by_suffix and has_header(sample, self._column):
            return InputFormat.CSV
        found = sniff_format(sample, self._column)
        return by_suffix if by_suffix and found == InputFormat.TEXT and not self.sniff else found

    @property
    def _column(self) -> str:
        return self.column or _TEXT_KEYS[0]

    def _parse(
        self, path: str, form: InputFormat, lines: Iterator[Line], report: Report
    ) -> Iterator[Document]:
        checked = (check_line(path, line, self.encoding) for line in lines)
        bare = (Line(number, text.rstrip("\n")) for number, text in lines)
        if form == InputFormat.TEXT:
            yield from _read_parts(path, checked)
        elif form == InputFormat.CSV:
            for number, cells in parse_table(path, bare, [self._column], self.encoding, report):
                text = cells.pop(self._column.lower())
                yield Document(path, number, text, form, _origin(path, number, {**cells}))
        elif form in (InputFormat.WIKI, InputFormat.VERTICAL):
            split = wiki_articles if form == InputFormat.WIKI else vertical_sentences
            for number, text in split(checked):
                yield Document(path, number, text, form, _origin(path, number, {}))
        elif form in (InputFormat.JSON, InputFormat.JSONL):
            for value in json_values(path, bare, self.encoding, report):
                try:
                    yield self._read_json(path, value)
                except FormatError as error:
                    report(error)
        else:
            for record in _split_records(path, form, bare, report):
                try:
                    rows = tuple(check_line(path, line, self.encoding) for line in record)
                    yield from _read_record(path, form, rows)
                except FormatError as error:
                    report(error)

    def _read_json(self, path: str, found: JsonValueAt) -> Document:
        fields = {self._column: found.value} if isinstance(found.value, str) else found.value
        if not isinstance(fields, dict):
            raise FormatError(path, found.line, "expected a JSON object, or a text.")
        text = take_text(path, found.line, fields, [self.column] if self.column else _TEXT_KEYS)
        origin = _origin(path, found.number, fields)
        return Document(path, found.line, text, InputFormat.JSONL, origin)


def _split_records(
    path: str, form: InputFormat, lines: Iterator[Line], report: Report
) -> Iterable[Sequence[Line]]:
    if form == InputFormat.CONLLU:
        return standard_blocks(path, map(unquote, group_blocks(lines)), report)
    return group_blocks(token_columns(lines)) if form == InputFormat.COLUMNS else zip(lines)


def _read_record(path: str, form: InputFormat, rows: tuple[Line, ...]) -> list[Document]:
    number, text = rows[0]
    origin = _origin(path, number, {})
    if form == InputFormat.COLUMNS and rows[-1].text.rstrip().count("\t") == len(Row._fields) - 1:
        form = InputFormat.CONLLU
    if form == InputFormat.CONLLU:
        has_words = not all(row.text.startswith("#") for row in rows)
        return [Document(path, number, conllu_text(rows), form, origin, rows)] * has_words
    if form == InputFormat.COLUMNS:
        words, gaps = read_words(path, rows)
        text = "".join(map(str.__add__, words, gaps[1:]))
        return [Document(path, number, text, form, origin, rows)] * bool(words)
    return [] if is_blank(text) else [Document(path, number, text, form, origin)]


def _read_parts(path: str, lines: Iterable[Line]) -> Iterator[Document]:
    held: list[str] = []
    first, size, offset = 1, 0, 0

    def part() -> Document:
        origin: Origin = {"id": _printable(path), "offset": offset}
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


def _origin(path: str, number: int, fields: dict[str, JsonValue]) -> Origin:
    own_id = fields.get("id")
    origin: Origin = {"id": f"{_printable(path)}:{number}" if own_id in (None, "") else own_id}
    return origin | ({"meta": fields} if fields else {})


def _printable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()

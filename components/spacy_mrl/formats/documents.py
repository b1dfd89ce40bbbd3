"""Stream the text of files and folders, as documents or as paragraphs, in any input format."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from pydantic import JsonValue

from ..characters import is_blank
from ..errors import FormatError, MrlError, Report, describe_os_error, stop
from .corpus_markup import conllu_text, sniff_format, vertical_sentences, wiki_articles
from .json_lines import parse_json_line, take_text
from .kinds import InputFormat
from .lines import STANDARD_INPUT, Line, check_line, content_suffix, group_blocks, read_lines
from .tables import NoHeaderError, has_header, parse_table

# A longer file is read in parts. One ends at a blank line or, failing that, at a line's end.
PART_CHARACTERS = 100_000
_LAST_RESORT = 5 * PART_CHARACTERS
_SAMPLE_LINES = 50
_TEXT_KEYS = ("text", "content")  # OSCAR's releases have one or the other
_SUFFIXES = {
    **dict.fromkeys([".jsonl", ".ndjson"], InputFormat.JSONL),
    **dict.fromkeys([".csv", ".tsv"], InputFormat.CSV),
    **dict.fromkeys([".vert", ".vrt"], InputFormat.VERTICAL),
    ".conllu": InputFormat.CONLLU,
}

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
    """For a sentence of CoNLL-U, its lines."""


def list_files(inputs: Iterable[str], report: Report) -> Iterator[str]:
    """A folder stands for all the files under it, in order, but for hidden ones."""
    for name in inputs:
        if name == STANDARD_INPUT or not Path(name).is_dir():
            yield name
        elif not (files := list(_walk(Path(name), report, frozenset()))):
            report(MrlError(f"{name} holds no files."))
        else:
            yield from files


def format_by_suffix(path: str | Path) -> InputFormat | None:
    return _SUFFIXES.get(content_suffix(path))


@dataclass(frozen=True)
class TextReader:
    """Without `form`, a file's suffix or else its first lines tell the format."""

    form: InputFormat | None = None
    column: str | None = None
    encoding: str | None = None

    def documents(self, path: str | Path, report: Report = stop) -> Iterator[Document]:
        """A bad document goes to `report`, and the rest are read."""
        try:
            yield from self._parse(str(path), *self._open(path, checked=False), report)
        except NoHeaderError as error:
            report(MrlError(f"{error} Name the column of the text with --column."))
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
        lines = read_lines(path, self.encoding, keep_ends=True, checked=checked)
        if self.form:
            return self.form, lines
        sample, form = list(islice(lines, _SAMPLE_LINES)), format_by_suffix(path)
        if not form or (form == InputFormat.CSV and not has_header(sample, self._column)):
            form = sniff_format([line.text for line in sample])
        return form, chain(sample, lines)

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
        else:
            for record in group_blocks(bare) if form == InputFormat.CONLLU else zip(bare):
                try:
                    rows = tuple(check_line(path, line, self.encoding) for line in record)
                    yield from self._read_record(path, form, rows)
                except FormatError as error:
                    report(error)

    def _read_record(self, path: str, form: InputFormat, rows: tuple[Line, ...]) -> list[Document]:
        number, text = rows[0]
        origin = _origin(path, number, {})
        if form == InputFormat.CONLLU:
            has_words = not all(row.text.startswith("#") for row in rows)
            return [Document(path, number, conllu_text(rows), form, origin, rows)] * has_words
        if is_blank(text):
            return []
        if form == InputFormat.JSONL:
            fields = parse_json_line(path, number, text)
            text = take_text(path, number, fields, [self.column] if self.column else _TEXT_KEYS)
            origin = _origin(path, number, fields)
        return [Document(path, number, text, form, origin)]


def _walk(folder: Path, report: Report, above: frozenset[Path]) -> Iterator[str]:
    try:
        for entry in sorted(folder.iterdir()):
            if entry.name.startswith("."):
                continue
            if not entry.is_dir():
                yield str(entry)
            elif entry.resolve() not in (seen := above | {folder.resolve()}):
                yield from _walk(entry, report, seen)
    except OSError as error:
        report(MrlError(describe_os_error(error)))


def _read_parts(path: str, lines: Iterable[Line]) -> Iterator[Document]:
    held: list[str] = []
    first, size, offset = 1, 0, 0

    def part() -> Document:
        origin: Origin = {"id": _printable(path), "offset": offset}
        return Document(path, first, "".join(held), InputFormat.TEXT, origin)

    for number, text in lines:
        is_new_paragraph = size >= PART_CHARACTERS and held[-1].isspace() and not text.isspace()
        if is_new_paragraph or (held and size + len(text) > _LAST_RESORT):
            yield part()
            held, first, size, offset = [], number, 0, offset + size
        held.append(text)
        size += len(text)
    yield part()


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

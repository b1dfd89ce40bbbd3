"""Stream the documents of files and folders. A bad one is reported, and the rest are read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from spacy.tokens import Doc

from ..characters import is_blank
from ..doc.building import neutral_vocab
from ..errors import FormatError, MrlError, describe_os_error
from .conllu.reader import parse_conllu
from .json_lines import parse_json_line, take_text
from .kinds import InputFormat
from .lines import STANDARD_INPUT, Line, check_line, content_suffix, read_blocks, read_lines
from .tables import NoHeaderError, read_table

Report = Callable[[MrlError], None]

# A longer file is read in parts. One ends at a blank line or, failing that, at a line's end.
PART_CHARACTERS = 100_000
_LAST_RESORT = 5 * PART_CHARACTERS
_SUFFIXES = {
    ".jsonl": InputFormat.JSONL,
    ".ndjson": InputFormat.JSONL,
    ".csv": InputFormat.CSV,
    ".tsv": InputFormat.CSV,
    ".conllu": InputFormat.CONLLU,
}


@dataclass(frozen=True)
class Document:
    path: str
    line: int
    content: str | Doc
    """Text, or a sentence with its tokens."""
    form: InputFormat
    origin: dict[str, Any] = field(default_factory=dict)
    """Its `id`, and any `offset` in its file or `meta` beside its text."""


def stop(error: MrlError) -> NoReturn:
    """The `Report` for work that can't do without any of its documents."""
    raise error


def list_files(inputs: Iterable[str], report: Report) -> Iterator[str]:
    """A folder stands for all the files under it, in order, but for hidden ones."""
    for name in inputs:
        if name == STANDARD_INPUT or not Path(name).is_dir():
            yield name
        elif not (files := list(_walk(Path(name), report, frozenset()))):
            report(MrlError(f"{name} holds no files."))
        else:
            yield from files


def read_documents(
    path: str, report: Report, *, form: InputFormat | None, column: str, encoding: str | None
) -> Iterator[Document]:
    """The file's suffix tells its `form`, if that is not given."""
    form = form or _SUFFIXES.get(content_suffix(path), InputFormat.TEXT)
    try:
        if form == InputFormat.TEXT:
            yield from _read_parts(path, encoding)
        elif form == InputFormat.CSV:
            for number, cells in read_table(path, [column], encoding, report):
                text = cells.pop(column.lower())
                yield Document(path, number, text, form, _origin(path, number, cells))
        elif form == InputFormat.CONLLU:
            yield from _read_sentences(path, encoding, report)
        else:
            for line in read_lines(path, encoding, checked=False):
                try:
                    if not is_blank(check_line(path, line, encoding).text):
                        yield _read_line(path, line, form, column)
                except FormatError as error:
                    report(error)
    except NoHeaderError as error:
        report(MrlError(f"{error} Name the column of the text with --column."))
    except MrlError as error:
        report(error)
    except OSError as error:
        report(MrlError(describe_os_error(error)))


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


def _read_parts(path: str, encoding: str | None) -> Iterator[Document]:
    lines: list[str] = []
    first, size, offset = 1, 0, 0
    for number, text in read_lines(path, encoding, keep_ends=True):
        is_new_paragraph = size >= PART_CHARACTERS and lines[-1].isspace() and not text.isspace()
        if is_new_paragraph or (lines and size + len(text) > _LAST_RESORT):
            yield _part(path, first, lines, offset)
            lines, first, size, offset = [], number, 0, offset + size
        lines.append(text)
        size += len(text)
    yield _part(path, first, lines, offset)


def _part(path: str, number: int, lines: list[str], offset: int) -> Document:
    origin = {"id": _printable(path), "offset": offset}
    return Document(path, number, "".join(lines), InputFormat.TEXT, origin)


def _read_sentences(path: str, encoding: str | None, report: Report) -> Iterator[Document]:
    vocab = neutral_vocab()
    for block in read_blocks(path, encoding, checked=False):
        number = block[0].number
        try:
            for doc in parse_conllu(path, [[check_line(path, x, encoding) for x in block]], vocab):
                yield Document(path, number, doc, InputFormat.CONLLU, _origin(path, number, {}))
        except FormatError as error:
            report(error)


def _read_line(path: str, line: Line, form: InputFormat, column: str) -> Document:
    if form != InputFormat.JSONL:
        return Document(path, line.number, line.text, form, _origin(path, line.number, {}))
    record = parse_json_line(path, line.number, line.text, ())
    text = take_text(path, line.number, record, [column])
    return Document(path, line.number, text, form, _origin(path, line.number, record))


def _origin(path: str, number: int, fields: dict[str, Any]) -> dict[str, Any]:
    own_id = fields.get("id")
    origin = {"id": f"{_printable(path)}:{number}" if own_id in (None, "") else own_id}
    return origin | ({"meta": fields} if fields else {})


def _printable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()

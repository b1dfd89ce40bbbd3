"""Write redacted documents as text, as a table, as JSON or as an analysis."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO, NamedTuple

from spacy.language import Language

from ...errors import MrlError
from ...formats.doc_writers import DocWriter
from ...formats.json_lines import to_json_line
from ...formats.saved.origins import Origin
from ...formats.tables import format_rows, unescape_cell
from ...pipeline.sentencizer import set_sentences
from .sources import Source, Unit

_NUMBER = re.compile(r"[+\-]?\d[\d.,]*(?:%|[eE][+\-]?\d+)?")
ID_COLUMN = re.compile(r"(?:\b|_)(?i:id)\s*$|[a-z]I[dD]$")


class Redacted(NamedTuple):
    unit: Unit
    texts: list[str | None]
    """One for each part, and None for one that failed."""
    scrub: Callable[..., str]

    @property
    def has_failed(self) -> bool:
        return None in self.texts

    def fill_record(self, source: Source) -> Any:
        """The unit's object or row, with the new texts. Nothing of one that failed is kept."""
        record, new = self.unit.record, dict(zip(self.unit.places, self.texts, strict=False))
        if isinstance(record, dict):
            return self._scrub_object(record, new)
        if self.has_failed:
            return [""] * len(record)
        ids = [i for i, name in enumerate(source.header) if ID_COLUMN.search(name)]
        return [new.get(i, self.scrub(cell) if i in ids else cell) for i, cell in enumerate(record)]

    def _scrub_object(self, record: dict[str, Any], new: Mapping[Any, Any]) -> dict[str, Any]:
        scrubbed: dict[str, Any] = {}
        for key, value in record.items():
            name = key if key in new else self.scrub(key, whole_words=True)
            if name != key and name in scrubbed:
                name = f"{name} {len(scrubbed)}"
            scrubbed[name] = new[key] if key in new else self._scrub(value)
        return scrubbed

    def _scrub(self, value: Any) -> Any:
        if isinstance(value, dict):
            return self._scrub_object(value, {})
        if isinstance(value, list):
            return list(map(self._scrub, value))
        return value if (new := self.scrub(str(value))) == str(value) else new


class Writer(ABC):
    keeps_fields = False
    """Whether the other cells of a row, or the other keys of an object, are written."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    @abstractmethod
    def write(self, source: Source, redacted: Redacted) -> None: ...

    def begin(self, source: Source) -> None:  # noqa: B027
        """Before a source's documents. It raises if they can't join those already written."""

    def finish(self) -> None:  # noqa: B027
        """After the last source."""

    def _put(self, text: str) -> None:
        self._file.write(text.encode(errors="backslashreplace"))


class TextWriter(Writer):
    _line = 1
    _is_mid_line = False

    def begin(self, source: Source) -> None:
        self._put("\n" * self._is_mid_line)
        self._line, self._is_mid_line = 1, False

    def write(self, source: Source, redacted: Redacted) -> None:
        if source.keeps_lines:
            self._put("\n" * (redacted.unit.line - self._line))
            self._line = redacted.unit.line + (not redacted.has_failed)
        for text in redacted.texts:
            if text is not None and (written := text + redacted.unit.ending):
                self._put(written)
                self._is_mid_line = not written.endswith("\n")


class JsonWriter(Writer):
    """An object a line or, without `has_lines`, one JSON value."""

    keeps_fields = True

    def __init__(self, file: BinaryIO, *, has_lines: bool) -> None:
        super().__init__(file)
        self._has_lines = has_lines
        self._held: list[str] = []
        self._is_one_object = True

    def write(self, source: Source, redacted: Redacted) -> None:
        if redacted.unit.is_title or not any(text is not None for text in redacted.texts):
            return
        if redacted.has_failed and redacted.unit.record is not None:
            return
        line = to_json_line(_as_object(source, redacted))
        if self._has_lines:
            self._put(line)
        else:
            self._is_one_object = source.is_one_object and not self._held
            self._held.append(line.rstrip("\n"))

    def finish(self) -> None:
        if not self._has_lines:
            items = ",\n".join(self._held)
            self._put(f"{items}\n" if self._is_one_object and items else f"[\n{items}\n]\n")


class TableWriter(Writer):
    """Without a `delimiter`, it takes that of the first table."""

    keeps_fields = True

    def __init__(self, file: BinaryIO, delimiter: str = "", *, has_mark: bool = True) -> None:
        super().__init__(file)
        self._delimiter, self._has_mark = delimiter, has_mark
        self._header: list[str] | None = None
        self._is_header_written = False

    def begin(self, source: Source) -> None:
        header = source.header or ["text"]
        if source.shape == "json":
            raise MrlError(f"{source.path} is JSON, whose other keys a table would lose.")
        if self._header is None:
            is_own = source.shape == "table" and (self._delimiter, source.delimiter) == (",", ";")
            self._delimiter = source.delimiter if is_own or not self._delimiter else self._delimiter
            self._put("\ufeff" * (self._has_mark and self._delimiter != "\t"))
            self._header = header
        elif list(map(str.lower, header)) != list(map(str.lower, self._header)):
            raise MrlError(
                f"{source.path} has other columns than the first input. Name a folder with -o."
            )

    def write(self, source: Source, redacted: Redacted) -> None:
        if not redacted.unit.is_title:
            self.finish()
        elif self._is_header_written:
            return
        if source.shape == "table":
            self._put_row(redacted.fill_record(source))
        else:
            self._put_row([_join(redacted)])

    def finish(self) -> None:
        if self._header and not self._is_header_written:
            self._is_header_written = True
            self._put_row(self._header)

    def _put_row(self, cells: list[str]) -> None:
        """A number stays a number, and all else that looks like a formula becomes text."""
        own = (_Number(cell) if _NUMBER.fullmatch(cell) else unescape_cell(cell) for cell in cells)
        self._put(format_rows([list(own)], self._delimiter))


class AnalysisWriter(Writer):
    """It analyses the new text, so no lemma or comment has anything of the old one."""

    def __init__(self, file: BinaryIO, form: str, nlp: Language) -> None:
        super().__init__(file)
        self._writer, self._nlp, self._n_documents = DocWriter(file, form), nlp, 0

    def write(self, source: Source, redacted: Redacted) -> None:
        self._n_documents += 1
        offset = 0
        for doc in self._nlp.pipe(text for text in redacted.texts if text):
            self._writer.write(set_sentences(doc), Origin(id=self._n_documents, offset=offset))
            offset += len(doc.text + redacted.unit.ending)

    def finish(self) -> None:
        self._writer.finish()


class _Number(NamedTuple):
    written: str

    def __str__(self) -> str:
        return self.written


def _as_object(source: Source, redacted: Redacted) -> dict[str, Any]:
    if redacted.unit.record is None:
        return {"text": _join(redacted)}
    record = redacted.fill_record(source)
    return record if isinstance(record, dict) else dict(zip(source.header, record, strict=False))


def _join(redacted: Redacted) -> str:
    return redacted.unit.ending.join(text for text in redacted.texts if text is not None)

"""Where `redact` writes: a file or a folder of them, and the key."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from spacy.language import Language

from ...errors import MrlError
from ...files import STANDARD_INPUT, has_content, protect_inputs, replacing, spare_path
from ...formats.json_lines import to_json_line
from ...formats.kinds import OUTPUT_FORMATS
from ...formats.lines import content_suffix
from ...formats.output import (
    OutputKind,
    check_output,
    choose_format,
    is_standard_output,
    open_output,
    read_opening,
)
from .document import TAG, Hidden
from .sources import Shape, Source, Unit
from .writers import AnalysisWriter, JsonWriter, TableWriter, TextWriter, Writer

KEY_FORMAT_VERSION = 1

_SHAPES: dict[str, Shape] = {
    **dict.fromkeys([".txt", ".text", ".md"], "text"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "table"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
}
_USUAL_SUFFIXES = {"text": ".txt", "table": ".csv", "json": ".jsonl"}
_REDACTED = OutputKind([*_SHAPES, ".conllu"], b"")
_KEY = OutputKind([".jsonl", ".ndjson", ".json"], rb'\[?\s*\{"format": \d+, "document": ', False)
_MOST_WORDS = 0.5


class Destination:
    """An earlier file is replaced only by a whole run, and only if it looks like one of ours."""

    def __init__(
        self, output: str | None, inputs: Sequence[str], count_faults: Callable[[], int]
    ) -> None:
        self.path = None if output is None or is_standard_output(Path(output)) else Path(output)
        self._inputs, self.count_faults = inputs, count_faults
        self._written: set[Path] = set()
        self.is_diverted = False
        """Whether an earlier file was left as it was."""
        self.is_folder = bool(output and self.path) and _names_folder(str(output), inputs)
        if self.path and self.is_folder:
            _check_folder(self.path, inputs)
        elif self.path and _names_analysis(self.path):
            choose_format(None, self.path)
        else:
            check_output(self.path, _REDACTED)

    @contextmanager
    def open(self, source: Source, scrub: Callable[[str], str], nlp: Language) -> Iterator[Writer]:
        """`source` is the first that it will have. In a folder, `scrub` cleans its name."""
        path = self._name_file(source, scrub) if self.is_folder else self.path
        n_faults = self.count_faults() if self.is_folder else 0
        with open_output(path, lambda new: self._divert(new, path, n_faults)) as file:
            yield (writer := _choose_writer(file, path, source, nlp))
            writer.finish()

    def _name_file(self, source: Source, scrub: Callable[[str], str]) -> Path:
        own = Path("stdin" if source.path == STANDARD_INPUT else source.path)
        roots = (Path(name) for name in self._inputs if Path(name).is_dir())
        *folders, name = next(
            (own.relative_to(r) for r in roots if own.is_relative_to(r)), Path(own.name)
        ).parts
        suffix = content_suffix(name)
        stem = name[: name.lower().rfind(suffix)] if suffix else name
        suffix = suffix if _SHAPES.get(suffix) == source.shape else _USUAL_SUFFIXES[source.shape]
        folder, stem = Path(self.path or "", *map(scrub, folders)), scrub(stem)
        path, number = folder / (stem + suffix), 1
        while path in self._written:
            path = folder / f"{stem}-{(number := number + 1)}{suffix}"
        self._written.add(path)
        return path

    def _divert(self, new: Path, path: Path | None, n_faults: int) -> Path | None:
        if not path or not has_content(path):
            return None
        is_whole = self.count_faults() == n_faults and has_content(new)
        if is_whole and (_names_analysis(path) or _is_redaction(path, new)):
            return None
        self.is_diverted, spare = (
            True,
            spare_path(path.resolve(), "new" if is_whole else "incomplete"),
        )
        print(f"{path} is left as it was. This run's output is {spare}.", file=sys.stderr)
        return spare


class KeyWriter:
    """A JSON object for each thing hidden, in a file that only its owner can read."""

    def __init__(self, file: BinaryIO | None, *, is_list: bool) -> None:
        self._file, self._is_list, self._n_written = file, is_list, 0

    def write(self, unit: Unit, hidden: Hidden) -> None:
        if self._file:
            record = {"format": KEY_FORMAT_VERSION, "document": f"{unit.path}:{unit.line}"}
            before = ("," if self._n_written else "[") * self._is_list
            self._file.write((before + to_json_line(record | vars(hidden))).encode())
            self._n_written += 1

    def finish(self) -> None:
        if self._file and self._is_list:
            self._file.write(b"]\n" if self._n_written else b"[]\n")


def check_key(key: Path | None, inputs: Sequence[str], output: Path | None) -> None:
    if key is None:
        return
    if is_standard_output(key) or (key.exists() and not key.is_file()):
        raise MrlError(f"The key needs a file of its own, which {key} is not.")
    if output and key.resolve().is_relative_to(output.resolve()):
        raise MrlError(f"The key {key} would be passed on with the output. Keep it elsewhere.")
    protect_inputs(inputs, key)
    check_output(key, _KEY)


@contextmanager
def open_key(path: Path | None, destination: Destination) -> Iterator[KeyWriter]:
    """An earlier key stays as long as an earlier output does."""
    if path is None:
        yield KeyWriter(None, is_list=False)
        return

    def divert(new: Path) -> Path | None:
        if not destination.is_diverted or not has_content(path):
            return None
        print(f"This run's key is {(spare := spare_path(path.resolve(), 'new'))}.", file=sys.stderr)
        return spare

    with replacing(path, divert, is_private=True) as partial, partial.open("wb") as file:
        yield (writer := KeyWriter(file, is_list=path.suffix.lower() == ".json"))
        writer.finish()


def _choose_writer(file: BinaryIO, path: Path | None, source: Source, nlp: Language) -> Writer:
    """By the suffix, or else as the input is."""
    suffix = content_suffix(path or "")
    if path and _names_analysis(path):
        return AnalysisWriter(file, OUTPUT_FORMATS[suffix], nlp)
    shape = _SHAPES.get(suffix, source.shape)
    if shape == "table":
        delimiter = {".csv": ",", ".tsv": "\t", ".tab": "\t"}.get(suffix, "")
        return TableWriter(file, delimiter, has_mark=path is not None)
    return JsonWriter(file, has_lines=suffix != ".json") if shape == "json" else TextWriter(file)


def _names_analysis(path: Path) -> bool:
    return content_suffix(path) in OUTPUT_FORMATS.keys() - _SHAPES.keys()


def _names_folder(output: str, inputs: Sequence[str]) -> bool:
    path, has_folder = Path(output), any(Path(name).is_dir() for name in inputs)
    is_new_folder = output.endswith(("/", "\\")) or (has_folder and not path.suffix)
    return path.is_dir() or (is_new_folder and not path.exists())


def _check_folder(folder: Path, inputs: Sequence[str]) -> None:
    own = folder.resolve()
    for path in (Path(name).resolve() for name in inputs if name != STANDARD_INPUT):
        if path.is_relative_to(own) or own.is_relative_to(path):
            raise MrlError(f"{folder} holds an input, or is in one. Choose a folder apart.")


def _is_redaction(old: Path, new: Path) -> bool:
    """Whether a file has a tag, or mostly the same words as the new one."""
    before, after = (read_opening(path).decode(errors="replace") for path in (old, new))
    words, others = (Counter(re.findall(r"\w+|[^\w\s]", text)) for text in (before, after))
    return bool(TAG.search(before)) or (words & others).total() >= _MOST_WORDS * words.total()

"""Where `redact` writes: a file or a folder of them, and the key."""

import filecmp
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from spacy.language import Language

from ...errors import MrlError
from ...files import (
    STANDARD_INPUT,
    has_content,
    is_ours,
    mark_as_ours,
    protect_inputs,
    replacing,
    spare_path,
)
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
_KEY = OutputKind([".jsonl", ".ndjson", ".json"], rb'\[?\s*\{"format": \d+, "output": ', False)


class Destination:
    """An earlier file is replaced only by a whole run, and only if it looks like one of ours."""

    def __init__(
        self, output: str | None, inputs: Sequence[str], count_faults: Callable[[], int]
    ) -> None:
        self.path = None if output is None or is_standard_output(Path(output)) else Path(output)
        self.count_faults = count_faults
        self._folders = [Path(name) for name in inputs if Path(name).is_dir()]
        self._scratch = Path()
        self._waiting: dict[Path, tuple[list[str], str, bool]] = {}
        """A folder's files, each with its name, and whether all its documents were redacted."""
        self._clean_parts: dict[str, str] = {}
        self.is_diverted = False
        """Whether an earlier file was left as it was."""
        self.is_folder = bool(output and self.path) and _names_folder(str(output), inputs)
        if self.path and self.is_folder:
            _check_folder(self.path, inputs)
        elif self.path and _names_analysis(self.path):
            choose_format(None, self.path)
        else:
            check_output(self.path, _REDACTED)

    @property
    def name(self) -> str:
        return str(self.path.resolve()) if self.path else ""

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """A folder's files get their names at the end, when all that those may hold is known."""
        if not (self.path and self.is_folder):
            yield
            return
        with TemporaryDirectory() as scratch:
            self._scratch = Path(scratch)
            yield
            taken: set[Path] = set()
            for written, (parts, suffix, is_whole) in self._waiting.items():
                *folders, stem = (self._clean_parts.get(part, part) for part in parts)
                stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
                paths = (self.path.joinpath(*folders, own + suffix) for own in stems)
                taken.add(path := next(own for own in paths if own not in taken))
                with self._write(path, partial(bool, is_whole)) as file:
                    file.write(written.read_bytes())

    @contextmanager
    def open(self, source: Source, nlp: Language) -> Iterator[Writer]:
        """`source` is the first that the output will have."""
        path, n_faults = self.path, self.count_faults()
        opened = self._write(path, lambda: not self.count_faults())
        if self.is_folder:
            parts, suffix = self._split_name(source)
            opened = open_output(path := self._scratch / f"{len(self._waiting)}{suffix}")
        with opened as file:
            yield (writer := _choose_writer(file, path, source, nlp))
            writer.finish()
        if path and self.is_folder:
            self._waiting[path] = parts, suffix, self.count_faults() == n_faults

    def clean_name(self, source: Source, scrub: Callable[[str], str]) -> None:
        """Take what a document hid out of the names of its file and folders."""
        for part in self._split_name(source)[0] if self.is_folder else ():
            self._clean_parts[part] = scrub(self._clean_parts.get(part, part))

    def _split_name(self, source: Source) -> tuple[list[str], str]:
        """Its folders under the input and its stem, and the suffix that its output gets."""
        own = Path("stdin" if source.path == STANDARD_INPUT else source.path)
        inside = (own.relative_to(root) for root in self._folders if own.is_relative_to(root))
        *folders, name = next(inside, Path(own.name)).parts
        suffix = content_suffix(name)
        stem = name[: name.lower().rfind(suffix)] if suffix else name
        is_kept = _SHAPES.get(suffix) == source.shape
        return [*folders, stem], suffix if is_kept else _USUAL_SUFFIXES[source.shape]

    @contextmanager
    def _write(self, path: Path | None, is_whole: Callable[[], bool]) -> Iterator[BinaryIO]:
        target = path

        def divert(new: Path) -> Path | None:
            nonlocal target
            if not path or not has_content(path) or filecmp.cmp(new, path, shallow=False):
                return None
            is_sound = is_whole() and has_content(new)
            if is_sound and (is_ours(path) or TAG.search(read_opening(path).decode("latin-1"))):
                return None
            self.is_diverted = True
            target = spare_path(path.resolve(), "new" if is_sound else "incomplete")
            print(f"{path} is left as it was. This run's output is {target}.", file=sys.stderr)
            return target

        with open_output(path, divert) as file:
            yield file
        if target:
            mark_as_ours(target)


class KeyWriter:
    """A JSON object for each thing hidden, in a file that only its owner can read."""

    def __init__(self, file: BinaryIO | None, output: str, *, is_list: bool) -> None:
        self._file, self._output, self._is_list, self._n_written = file, output, is_list, 0

    def write(self, unit: Unit, hidden: Hidden) -> None:
        if self._file:
            place = {"output": self._output, "document": f"{unit.path}:{unit.line}"}
            line = to_json_line({"format": KEY_FORMAT_VERSION, **place, **vars(hidden)})
            self._file.write((("," if self._n_written else "[") * self._is_list + line).encode())
            self._n_written += 1

    def finish(self) -> None:
        if self._file and self._is_list:
            self._file.write(b"]\n" if self._n_written else b"[]\n")


def check_key(key: Path | None, inputs: Sequence[str], destination: Destination) -> None:
    if key is None:
        return
    output = destination.path
    if is_standard_output(key) or (key.exists() and not key.is_file()):
        raise MrlError(f"The key needs a file of its own, which {key} is not.")
    if output and key.resolve().is_relative_to(output.resolve()):
        raise MrlError(f"The key {key} would be passed on with the output. Keep it elsewhere.")
    protect_inputs(inputs, key)
    check_output(key, _KEY)
    opening = read_opening(key).partition(b"\n")[0]
    is_same = output and to_json_line({"output": destination.name})[1:-2].encode() in opening
    if b'"output"' in opening and not is_same:
        raise MrlError(f"{key} is the key of another output. Name a new file, or delete that one.")


@contextmanager
def open_key(path: Path | None, destination: Destination) -> Iterator[KeyWriter]:
    """An earlier key stays as long as an earlier output does."""
    if path is None:
        yield KeyWriter(None, "", is_list=False)
        return

    def divert(new: Path) -> Path | None:
        if not destination.is_diverted or not has_content(path):
            return None
        print(f"This run's key is {(spare := spare_path(path.resolve(), 'new'))}.", file=sys.stderr)
        return spare

    with replacing(path, divert, is_private=True) as scratch, scratch.open("wb") as file:
        yield (writer := KeyWriter(file, destination.name, is_list=path.suffix.lower() == ".json"))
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

"""Where a command writes, and the outputs that it refuses: those whose suffix would mislead, or
that would take the place of a user's file.
"""

import bz2
import codecs
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import MrlError
from ..files import Divert, replacing
from .kinds import KNOWN_SUFFIXES, OUTPUT_FORMATS, UNWRITTEN_SUFFIXES, OutputFormat
from .lines import content_suffix, open_bytes

CHOOSE_ANOTHER = "Choose another output with -o, or delete the file first."
_COMPRESSORS: dict[str, Callable[..., Any]] = {
    # With no name or time in its header, the same content makes the same file.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, fileobj=file, mtime=0),
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_OPENING_BYTES = 2**22
_TABLES = (".csv", ".tsv")
_CONLLU = rb"(?:#.*\n)*\d+(?:-\d+)?(?:\t[^\t\n]*){9}"
_ANNOTATED_TEXT = rb"# newdoc id = .*\n# (?:lang = |category = |sent_id = \d+-1\n)"
# What shows that a file has something to lose: by default, anything. A user's corpus looks just
# like one of ours, and is left to `SlipGuard`.
_DATA: dict[str, bytes | None] = {
    **dict.fromkeys(OUTPUT_FORMATS),
    **dict.fromkeys([*_TABLES, ".entities"], rb"[\r\n][^\r\n]"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], rb'[:\[]\s*["\[{]'),
}


class OutputKind(NamedTuple):
    suffixes: Collection[str]
    opening: bytes
    """A pattern for the start of every such file."""
    can_compress: bool = True


_ANALYSES = OutputKind(
    OUTPUT_FORMATS,
    rb'\{"format": \d+, (?!"text": "(?:[^"\\]|\\.)*+", "mentions")'
    rb"|document[,\t](?:sentence|label)[,\t]"
    rb"|.+\t(?:O|[BIESMLU]-.+)\n"
    rb"|x\x9c|" + _CONLLU,  # x and 0x9c open a DocBin
)
SENTENCES = OutputKind([".jsonl", ".ndjson"], rb'\{"format": \d+, .*"mentions": ')
NAMES = OutputKind(_TABLES, rb"name[,\t]original[,\t]gender[,\t]type\n")
LABELS = OutputKind(_TABLES, rb"filler[,\t]slot[,\t]")
COMPARISON = OutputKind([".json"], rb'\{\s*"format": \d+,\s*"comparison"', can_compress=False)
CORRECTED = OutputKind([".json"], rb'(?s)\{\s*"format": \d+,.*"verdicts": \{', can_compress=False)
TIMINGS = OutputKind([".json"], rb'(?s)\{\s*"format": \d+,.*"command"', can_compress=False)
REPORT = OutputKind(
    [".html", ".md", ".tex", ".csv"],
    rb"(?s).*(?:<title>Encoder report|## At a glance|caption\{At a glance)|task,system,kind,",
)


def is_standard_output(path: Path | None) -> bool:
    """Under any of its names. The file that it may lead to is the shell's, and isn't replaced."""
    return path is None or str(path) in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


@contextmanager
def open_output(path: Path | None, divert: Divert | None = None) -> Iterator[BinaryIO]:
    """The file is compressed if its suffix says so."""
    if path is None or is_standard_output(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    compress = _COMPRESSORS.get(path.suffix.lower())
    with (
        replacing(path, divert) as partial,
        partial.open("wb") as raw,
        compress(raw, "wb") if compress else raw as file,
    ):
        yield file


def choose_format(form: OutputFormat | None, output: Path | None) -> OutputFormat:
    """Also refuses an output that would garble a terminal, or that `check_output` does."""
    check_output(output, _ANALYSES, has_format=form is not None)
    form = form or OUTPUT_FORMATS.get(content_suffix(output or ""), OutputFormat.CONLLU)
    if form == OutputFormat.SPACY and is_standard_output(output) and sys.stdout.isatty():
        raise MrlError("The spacy format is binary. Name a file with -o.")
    return form


def check_output(output: Path | None, kind: OutputKind, *, has_format: bool = False) -> None:
    """With `has_format`, the user has said what to write, whatever the suffix."""
    if output is None or is_standard_output(output) or output.is_dir():
        return
    suffix = content_suffix(output)
    if not kind.can_compress and suffix != output.suffix.lower():
        raise MrlError(f"This command can't compress. Leave {output.suffix} off {output}.")
    if suffix in (UNWRITTEN_SUFFIXES if has_format else KNOWN_SUFFIXES - {*kind.suffixes}):
        raise MrlError(
            f"{output} would not hold what {suffix} promises, since this command doesn't write "
            f"that. End its name in {', '.join(kind.suffixes)}."
        )
    if not (output.is_file() and (data := _DATA.get(suffix, rb"\S"))):
        return
    opening = read_opening(output)
    if re.search(data, opening) and not re.match(kind.opening, opening):
        raise MrlError(f"{output} exists, and is not an output of this command. {CHOOSE_ANOTHER}")


def is_lone_treebank(output: Path) -> bool:
    """Whether `-o *.conllu` would name this file, which is no analysis of ours of raw text."""
    if not output.is_file() or len(list(output.parent.glob(f"*{output.suffix}"))) > 1:
        return False
    opening = read_opening(output)
    return bool(re.match(_CONLLU, opening)) and not re.match(_ANNOTATED_TEXT, opening)


def read_opening(path: Path) -> bytes:
    with suppress(EOFError, OSError, zlib.error, lzma.LZMAError), open_bytes(path) as file:
        opening: bytes = file.read(_OPENING_BYTES)
        return opening.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")  # UTF-16 has zeros
    return b""

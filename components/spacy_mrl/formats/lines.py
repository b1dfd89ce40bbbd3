"""Text files as numbered lines, whatever their encoding and compression."""

import bz2
import gzip
import io
import lzma
import math
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from ..errors import FormatError, MrlError, first_line
from ..files import STANDARD_INPUT

_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ": lzma.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
}
_COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_MAGIC_BYTES = 16
_SAMPLE_BYTES = 2**14  # all that chardet's statistics look at
_BYTE_ORDER_MARKS = ("utf-8-sig", "utf-16", "utf-32")
# The confidence at which chardet is believed. Below it, damaged UTF-8 gets the same answer. In the
# Latin script that goes far, and for ISO-8859-2 as far as a whole article's confidence.
_LEAST_CONFIDENCE = {
    **dict.fromkeys([*_BYTE_ORDER_MARKS, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"], 0),
    **dict.fromkeys(["cp1251", "cp1255", "iso8859-5"], 0.03),
    "cp1250": 0.33,
}
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
# What a spreadsheet must quote, and what nobody else would: an unset value, a tag or a comment.
_QUOTED_BY_SPREADSHEET = re.compile(r'"(?:.*[",;].*|[_O]|[BIESMLU][-_].+|#.*)"')
_REMEDY = (
    "Correct the line or, if the whole file has another encoding, name it, as in "
    "--encoding windows-1250."
)


class Line(NamedTuple):
    number: int
    text: str


def content_suffix(path: str | Path) -> str:
    """The suffix that tells what a file holds: ".conllu" for `A.CoNLLU.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in _COMPRESSED_SUFFIXES else name.suffix


def read_blocks(path: str | Path, encoding: str | None = None) -> Iterator[list[Line]]:
    return map(unquote, group_blocks(read_lines(path, encoding)))


def unquote(lines: Sequence[Line]) -> list[Line]:
    """Cells divided by tabs, without the quotes and padded comments that a spreadsheet saves."""
    cells = [c for _, text in lines if '"' in text for c in text.split("\t") if c.startswith('"')]
    if all(map(_QUOTED_CELL.fullmatch, cells)) and any(map(_QUOTED_BY_SPREADSHEET.match, cells)):
        lines = [Line(n, "\t".join(map(_unquote_cell, text.split("\t")))) for n, text in lines]
    return [Line(x.number, x.text.rstrip("\t")) if x.text.startswith("# ") else x for x in lines]


def _unquote_cell(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') else cell


def group_blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines that blank lines divide."""
    runs = groupby(lines, lambda line: bool(line.text.strip()))
    return (list(run) for is_filled, run in runs if is_filled)


def filled_rows(lines: Iterable[Line]) -> list[str]:
    """Those that are neither blank nor comments."""
    return [text for _, text in lines if text.strip() and not text.startswith("#")]


def read_lines(
    path: str | Path, encoding: str | None = None, *, keep_ends: bool = False, checked: bool = True
) -> Iterator[Line]:
    """Stream a file, or "-" for standard input, which may be compressed by gzip, xz or bzip2.

    Without `checked`, the caller must pass what it uses to `check_line`, and so can go on past a
    damaged line.
    """
    number = 0
    with open_bytes(path) as raw:
        try:
            buffered = io.BufferedReader(raw, _SAMPLE_BYTES)
            known = _choose_encoding(path, buffered.peek(), encoding)
            for number, text in enumerate(io.TextIOWrapper(buffered, known, "surrogateescape"), 1):
                line = Line(number, text if keep_ends else text.rstrip("\n"))
                yield check_line(path, line, known) if checked else line
        except UnicodeError as error:
            raise FormatError(path, number + 1, f"broken text: {first_line(error)}.") from None
        except (EOFError, zlib.error, lzma.LZMAError, OSError) as error:
            raise FormatError(path, number + 1, f"stopped reading: {first_line(error)}.") from None


def check_line(path: str | Path, line: Line, encoding: str | None) -> Line:
    if "\0" in line.text:
        raise FormatError(path, line.number, "this is not text: it has a zero byte.")
    try:
        line.text.encode()  # faster than a search for the surrogates that stand for bad bytes
    except UnicodeEncodeError:
        name = (encoding or "UTF-8").upper().removesuffix("-SIG")
        raise FormatError(path, line.number, f"this is not {name} text. {_REMEDY}") from None
    return line


@contextmanager
def open_bytes(path: str | Path) -> Iterator[Any]:
    with ExitStack() as files:
        if path == STANDARD_INPUT:
            raw: Any = files.enter_context(open(sys.stdin.fileno(), "rb", closefd=False))
        else:
            raw = files.enter_context(Path(path).open("rb"))
        start = raw.peek(_MAGIC_BYTES)
        opener = next((o for magic, o in _OPENERS.items() if re.match(magic, start)), None)
        yield files.enter_context(opener(raw)) if opener else raw


def check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise MrlError(f"Unknown encoding {name!r}: expected one such as windows-1250.") from None
    return name


def _choose_encoding(path: str | Path, sample: bytes, given: str | None) -> str:
    """Where chardet can't tell, it is UTF-8, and the first line that isn't stops the reading."""
    found = chardet.detect(
        sample,
        compat_names=False,
        exclude_encodings=["iso-8859-8"],  # Windows-1255 reads it, and has the shekel too
    )
    name, kind = found["encoding"] or "", found["mime_type"]
    if given and name not in _BYTE_ORDER_MARKS:
        return check_encoding(given)
    if not name and kind != "application/octet-stream":
        raise MrlError(f"{path} is not text, but {kind}. Convert it to plain text.")
    return name if found["confidence"] >= _LEAST_CONFIDENCE.get(name, math.inf) else "utf-8"

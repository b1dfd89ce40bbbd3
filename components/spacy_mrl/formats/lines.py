"""Text files as numbered lines, whatever their encoding and compression."""

import bz2
import gzip
import io
import lzma
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from ..errors import FormatError, MrlError, first_line

STANDARD_INPUT = "-"
_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ": lzma.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
}
_COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_MAGIC_BYTES = 16
_SAMPLE_BYTES = 2**20
_BYTE_ORDER_MARKS = ("utf-8-sig", "utf-16", "utf-32")
_UNICODE = (*_BYTE_ORDER_MARKS, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Those of Hebrew and Serbian that chardet tells reliably. Its others serve as their rivals.
_CODE_PAGES = (
    *("windows-1250", "windows-1251", "windows-1255"),
    *("iso-8859-2", "iso-8859-5", "cp852", "ibm855", "cp862"),
)
_LANGUAGES = ("he", "sr", "hr")
_ASCII_WORD = re.compile(rb"(?<=\s)[!-~]++\s++")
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
    return group_blocks(read_lines(path, encoding))


def group_blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines that blank lines divide."""
    block: list[Line] = []
    for line in lines:
        if line.text.strip():
            block.append(line)
        elif block:
            yield block
            block = []
    if block:
        yield block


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
    if _is_undecoded(line.text):
        name = (encoding or "UTF-8").upper().removesuffix("-SIG")
        raise FormatError(path, line.number, f"this is not {name} text. {_REMEDY}")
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
    # ASCII words are the same in every code page, and would drown the evidence. UTF-16 has zeros.
    evidence = sample if b"\0" in sample else _ASCII_WORD.sub(b"", sample)
    guesses = chardet.detect_all(
        evidence,
        ignore_threshold=True,
        max_bytes=_SAMPLE_BYTES,
        exclude_encodings=["iso-8859-8"],  # Windows-1255 reads it, and has the shekel too
    )
    name, kind = (guesses[0]["encoding"] or "").lower(), guesses[0]["mime_type"]
    if given and name not in _BYTE_ORDER_MARKS:
        return check_encoding(given)
    if name in _UNICODE:
        return name
    if not name and kind != "application/octet-stream":
        raise MrlError(f"{path} is not text, but {kind}. Convert it to plain text.")
    if name not in _CODE_PAGES or not _is_clear_win(evidence, guesses):
        return "utf-8"
    warnings.warn(f"{path} is not UTF-8, and is read as {name}.", stacklevel=2)
    return name


def _is_clear_win(evidence: bytes, guesses: Sequence[chardet.DetectionDict]) -> bool:
    """Whether the best guess is ahead of all that would give other letters."""
    texts = ((evidence.decode(g["encoding"] or "ascii", "replace"), g) for g in guesses)
    text, best = next(texts)
    rival = next((guess["confidence"] for other, guess in texts if other != text), 0)
    if (confidence := best["confidence"]) >= 0.1:
        return rival < 0.98 * confidence
    # A few words, or a list of names, give little confidence. They must win by far.
    return confidence >= 0.015 and rival < 0.55 * confidence and best["language"] in _LANGUAGES


def _is_undecoded(text: str) -> bool:
    try:
        text.encode()  # faster than a search for the surrogates that stand for such bytes
    except UnicodeEncodeError:
        return True
    return False

"""Text files as numbered lines, whatever their encoding and compression."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import FormatError, first_line
from .encodings import check_encoding, guess_code_page, marked_encoding

STANDARD_INPUT = "-"
_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ": lzma.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
}
_COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_SAMPLE_LINES = 500
_SAMPLE_BYTES = 512
_REMEDY = "Save it as UTF-8, or name its encoding, as in --encoding windows-1250."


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

    A byte order mark decides the encoding, and then `encoding`. Without either, the text is UTF-8,
    UTF-16, or Hebrew or Serbian in a Windows code page. Without `checked`, the caller must pass
    what it uses to `check_line`, and so can go on past a damaged line.
    """
    number = 0
    with open_bytes(path) as raw:
        try:
            known = marked_encoding(raw.peek(_SAMPLE_BYTES)[:_SAMPLE_BYTES]) or encoding
            file = io.TextIOWrapper(raw, check_encoding(known or "utf-8"), "surrogateescape")
            for number, text in enumerate(file if known else _with_code_page(file), 1):
                line = Line(number, text if keep_ends else text.rstrip("\n"))
                is_binary = number == 1 and "\0" in text
                yield check_line(path, line, known) if checked or is_binary else line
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
        start = raw.peek(_SAMPLE_BYTES)
        opener = next((o for magic, o in _OPENERS.items() if re.match(magic, start)), None)
        yield files.enter_context(opener(raw)) if opener else raw


def _with_code_page(lines: Iterator[str]) -> Iterator[str]:
    """Lines read as UTF-8, read again in a code page if the first that isn't ASCII asks for it."""
    for text in lines:
        if not text.isascii():
            break
        yield text
    else:
        return
    sample = [text, *islice(lines, _SAMPLE_LINES)]
    broken = [_is_undecoded(line) for line in sample if not line.isascii()]
    # A few lines of a code page pass for UTF-8 by chance. Many mean a damaged or mixed file.
    is_legacy = sum(broken) >= 0.9 * len(broken)
    page = guess_code_page(_as_bytes("".join(sample))) if is_legacy else None
    rest = chain(sample, lines)
    yield from (_as_bytes(line).decode(page, "surrogateescape") for line in rest) if page else rest


def _is_undecoded(text: str) -> bool:
    try:
        text.encode()  # faster than a search for the surrogates that stand for such bytes
    except UnicodeEncodeError:
        return True
    return False


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")

"""Where a command writes: standard output, or a file that appears only once it is whole."""

import bz2
import gzip
import lzma
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..files import Divert, replacing

_COMPRESSORS: dict[str, Callable[..., Any]] = {
    # With no name or time in its header, the same content makes the same file.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, fileobj=file, mtime=0),
    ".xz": lzma.open,
    ".bz2": bz2.open,
}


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

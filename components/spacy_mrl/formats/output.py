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


@contextmanager
def open_output(path: Path | None, divert: Divert | None = None) -> Iterator[BinaryIO]:
    """The file is compressed if its suffix says so. None and "-" are standard output."""
    if path is None or str(path) == "-":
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

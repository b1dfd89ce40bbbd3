"""Where a command writes: standard output, or a file that appears only once it is whole."""

import bz2
import gzip
import lzma
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..files import replacing

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """The file is compressed if its suffix says so. None and "-" are standard output."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as partial, _OPENERS.get(path.suffix.lower(), open)(partial, "wb") as file:
        yield file

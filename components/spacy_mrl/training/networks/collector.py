"""Keep Python's cycle collector out of the work of loading and predicting."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """A batch's or a lexicon's many tuples would set off passes over every object in the process.

    With torch loaded, those passes take longer than a small network does.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

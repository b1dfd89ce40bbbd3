"""Tell what a stream has had before, in flat memory."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from ..errors import MrlError


@contextmanager
def remembering() -> Iterator[Callable[[bytes], bool]]:
    """Gives a function that is true the first time that it meets a key."""
    # With no name, SQLite keeps its table in a temporary file.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE seen (key BLOB PRIMARY KEY) WITHOUT ROWID")
        try:
            yield (
                lambda key: (
                    seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [key]).rowcount > 0
                )
            )
        except sqlite3.OperationalError as error:
            remedy = "Free some space, or set TMPDIR to a larger disk."
            raise MrlError(f"Can't keep the list of sentences: {error}. {remedy}") from error

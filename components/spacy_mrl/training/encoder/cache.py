"""A disk cache of a frozen encoder's vectors, by the words or the wordpieces that it read."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import numpy

from ...errors import MrlError
from ...files import json_sha256

FORMAT_VERSION = 1

Key = TypeVar("Key", bound=tuple)


class VectorCache:
    """One SQLite file an encoder, so that a killed run leaves whole entries only."""

    def __init__(self, folder: Path, encoder_id: str, shape: tuple[int, int]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder.resolve() / f"{encoder_id}.v{FORMAT_VERSION}.sqlite"
        self.shape = shape
        with self._connect() as connection:
            connection.execute("PRAGMA page_size = 65536")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, data BLOB)"
            )

    def missing(self, keys: Sequence[Key]) -> list[Key]:
        with self._connect() as connection:
            stored = {row for (row,) in connection.execute("SELECT key FROM vectors")}
        return [key for key in keys if json_sha256(key) not in stored]

    def get(self, keys: Sequence[Key]) -> dict[Key, numpy.ndarray]:
        found = {}
        with self._connect() as connection:
            for key in keys:
                query = "SELECT data FROM vectors WHERE key = ?"
                if row := connection.execute(query, [json_sha256(key)]).fetchone():
                    flat = numpy.frombuffer(bytearray(row[0]), dtype=numpy.float16)
                    found[key] = flat.reshape(-1, *self.shape)
        return found

    def put(self, vectors: Mapping[Key, numpy.ndarray]) -> None:
        rows = ((json_sha256(key), array.tobytes()) for key, array in vectors.items())
        with self._connect() as connection:
            connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        # A connection a call: none is then carried into a forked worker.
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as connection, connection:
                yield connection
        except sqlite3.DatabaseError as error:
            raise MrlError(
                f"Can't use the vector cache {self.path}: {error}. It is safe to delete."
            ) from error

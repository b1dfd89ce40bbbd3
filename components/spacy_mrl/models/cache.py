"""A disk cache of a frozen encoder's word vectors."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy

from ..errors import MrlError
from ..files import json_sha256
from .passages import Passage

FORMAT_VERSION = 1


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

    def missing(self, passages: Sequence[Passage]) -> list[Passage]:
        with self._connect() as connection:
            keys = {key for (key,) in connection.execute("SELECT key FROM vectors")}
        return [passage for passage in passages if json_sha256(passage) not in keys]

    def get(self, passages: Sequence[Passage]) -> dict[Passage, numpy.ndarray]:
        found = {}
        with self._connect() as connection:
            for passage in passages:
                query = "SELECT data FROM vectors WHERE key = ?"
                if row := connection.execute(query, [json_sha256(passage)]).fetchone():
                    flat = numpy.frombuffer(row[0], dtype=numpy.float16)
                    found[passage] = flat.reshape(len(passage), *self.shape)
        return found

    def put(self, vectors: Mapping[Passage, numpy.ndarray]) -> None:
        rows = ((json_sha256(passage), array.tobytes()) for passage, array in vectors.items())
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

"""A model's answers, each put on disk as it comes, so that no question is asked twice."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...annotate.cluster import Cluster, Writer
from ...files import json_sha256, write_json

Ask = Callable[[list[Any]], Sequence[Any]]
"""Answers a batch of questions."""
Load = Callable[[], Ask]
"""Loads a model in another process."""
_SHARD_QUESTIONS = 200


class AnswerLog:
    """A JSON line for each question and its answer. Only the questions stay in memory."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self.path = path
        self._offsets: dict[str, int] = {}
        offset = 0
        with path.open("rb") as file:
            for line in file:
                with suppress(ValueError, KeyError, TypeError):
                    self._offsets[json.dumps(json.loads(line)["question"])] = offset
                offset += len(line)

    def get(self, questions: Sequence[Any], ask: Ask) -> list[Any]:
        """The answers, as JSON values. `ask` is given the questions that are new, if any."""
        if new := list(self._find_new(questions).values()):
            self._add(new, ask(new))
        with self.path.open("rb") as file:
            answers = []
            for key in map(json.dumps, questions):
                file.seek(self._offsets[key])
                answers.append(json.loads(file.readline())["answer"])
        return answers

    def fill(self, batches: Iterable[list[Any]], load: Load, cluster: Cluster) -> None:
        """Have a cluster answer these, in the same batches as `get` would ask them."""
        folder = self.path.with_suffix(".shards")
        self._collect(folder)  # what a stopped run had done
        shards: list[list[list[Any]]] = []
        planned: set[str] = set()
        for batch in batches:
            if new := {k: q for k, q in self._find_new(batch).items() if k not in planned}:
                planned.update(new)
                if not shards or sum(map(len, shards[-1])) >= _SHARD_QUESTIONS:
                    shards.append([])
                shards[-1].append(list(new.values()))
        sources = {}
        for shard in shards:
            write_json(path := folder / f"{json_sha256(shard)[:16]}.questions", shard)
            sources[path.with_suffix(".answers")] = path
        cluster.write_shards(sources, partial(_load_writer, load))
        self._collect(folder)

    def _collect(self, folder: Path) -> None:
        for shard in sorted(folder.glob("*.answers")):
            for questions, answers in json.loads(shard.read_bytes()):
                self._add(questions, answers)
        shutil.rmtree(folder, ignore_errors=True)

    def _find_new(self, questions: Sequence[Any]) -> dict[str, Any]:
        """The distinct ones, by their keys."""
        return {key: q for q in questions if (key := json.dumps(q)) not in self._offsets}

    def _add(self, questions: Sequence[Any], answers: Sequence[Any]) -> None:
        with self.path.open("ab+", buffering=0) as file:
            # A killed run may have left half a line.
            if file.seek(0, os.SEEK_END) and file.seek(-1, os.SEEK_END) and file.read(1) != b"\n":
                file.write(b"\n")
            for key, answer in zip(map(json.dumps, questions), answers, strict=True):
                line = f'{{"question": {key}, "answer": {json.dumps(answer)}}}\n'.encode()
                if file.write(line) != len(line):
                    raise OSError(f"Can't write all of {self.path}. Is the disk full?")
                self._offsets[key] = file.tell() - len(line)


def _load_writer(load: Load) -> Writer:
    ask = load()
    return lambda source, shard: write_json(
        shard, [(batch, ask(batch)) for batch in json.loads(source.read_bytes())]
    )

"""A model's answers, each put on disk as it comes, so that no question is asked twice."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

Ask = Callable[[list[Any]], Sequence[Any]]
Batch = tuple[str, list[Any]]
"""Questions of one kind, as a single process would ask them together."""
Load = Callable[[], Mapping[str, Ask]]
"""Loads a model, and gives its way to answer each kind."""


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
                if question := _question_of(line):
                    self._offsets[question] = offset
                offset += len(line)

    def unanswered(self, questions: Sequence[Any]) -> dict[str, Any]:
        """The distinct ones, by their keys."""
        return {key: q for q in questions if (key := json.dumps(q)) not in self._offsets}

    def add(self, questions: Sequence[Any], answers: Sequence[Any]) -> None:
        self._append(dict(zip(map(json.dumps, questions), answers, strict=True)))

    def get(self, questions: Sequence[Any], ask: Ask) -> list[Any]:
        """The answers, as JSON values. `ask` is given the questions that are new, if any."""
        if new := list(self.unanswered(questions).values()):
            self.add(new, ask(new))
        with self.path.open("rb") as file:
            answers = []
            for key in map(json.dumps, questions):
                file.seek(self._offsets[key])
                answers.append(json.loads(file.readline())["answer"])
        return answers

    def _append(self, answers: dict[str, Any]) -> None:
        with self.path.open("ab+", buffering=0) as file:
            # A killed run may have left half a line.
            if file.seek(0, os.SEEK_END) and file.seek(-1, os.SEEK_END) and file.read(1) != b"\n":
                file.write(b"\n")
            for key, answer in answers.items():
                line = f'{{"question": {key}, "answer": {json.dumps(answer)}}}\n'.encode()
                if file.write(line) != len(line):
                    raise OSError(f"Can't write all of {self.path}. Is the disk full?")
                self._offsets[key] = file.tell() - len(line)


def _question_of(line: bytes) -> str | None:
    try:
        return json.dumps(json.loads(line)["question"])
    except (ValueError, KeyError, TypeError):
        return None

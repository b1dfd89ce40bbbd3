"""A model's answers, each put on disk as it comes, so that no question is asked twice."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any


class AnswerLog:
    """A JSON line for each question and its answer. Only the questions stay in memory."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self._path = path
        self._offsets: dict[str, int] = {}
        offset = 0
        with path.open("rb") as file:
            for line in file:
                if question := _question_of(line):
                    self._offsets[question] = offset
                offset += len(line)

    def get(self, questions: Sequence[Any], ask: Callable[[list[Any]], Sequence[Any]]) -> list[Any]:
        """The answers, as JSON values. `ask` is given the questions that are new, if any."""
        keys = [json.dumps(question) for question in questions]
        new = {k: q for k, q in zip(keys, questions, strict=True) if k not in self._offsets}
        if new:
            self._append(dict(zip(new, ask(list(new.values())), strict=True)))
        with self._path.open("rb") as file:
            answers = []
            for key in keys:
                file.seek(self._offsets[key])
                answers.append(json.loads(file.readline())["answer"])
        return answers

    def _append(self, answers: dict[str, Any]) -> None:
        with self._path.open("ab+", buffering=0) as file:
            # A killed run may have left half a line.
            if file.seek(0, os.SEEK_END) and file.seek(-1, os.SEEK_END) and file.read(1) != b"\n":
                file.write(b"\n")
            for key, answer in answers.items():
                line = f'{{"question": {key}, "answer": {json.dumps(answer)}}}\n'.encode()
                if file.write(line) != len(line):
                    raise OSError(f"Can't write all of {self._path}. Is the disk full?")
                self._offsets[key] = file.tell() - len(line)


def _question_of(line: bytes) -> str | None:
    try:
        return json.dumps(json.loads(line)["question"])
    except (ValueError, KeyError, TypeError):
        return None

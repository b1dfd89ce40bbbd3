"""Units of work that remember having finished, so that a run can stop and go on."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..about import __version__
from ..errors import UnavailableError
from ..files import json_sha256, signature, write_json

RECORDS = Path(".steps")


@dataclass(eq=False)
class Step:
    """Work that is done when its record matches its inputs, its needs and its output files.

    The record is written last, so work that was cut short has none and is done again.
    """

    name: str
    stage: str
    action: Callable[[], dict[str, Any]]
    """Writes the outputs, and returns facts for later steps and reports."""
    inputs: Callable[[], Any]
    needs: Sequence["Step"] = ()
    outputs: Sequence[Path] = ()

    @property
    def facts(self) -> dict[str, Any]:
        return self._record["facts"]

    @cached_property
    def is_done(self) -> bool:
        return (
            "facts" in self._record
            and self.is_ready
            and self._record.get("key") == self._key()
            and self._record.get("outputs") == signature(*self.outputs)
        )

    @property
    def is_ready(self) -> bool:
        return all(need.is_done for need in self.needs)

    def with_needs(self) -> Iterator["Step"]:
        """Each step after those that it needs. One may come more than once."""
        for need in self.needs:
            yield from need.with_needs()
        yield self

    def obstacle(self) -> UnavailableError | None:
        """Why this step is not done: the first thing that it, or a step that it needs, lacks."""
        if self.is_done:
            return None
        if blocked := next(filter(None, (need.obstacle() for need in self.needs)), None):
            return blocked
        if "cause" in self._record:
            return UnavailableError(self._record["cause"], self._record["remedy"])
        return UnavailableError(
            f"The {self.stage} step has not finished for {self.name}.",
            "Run the whole workflow, such as `spacy project run evaluate`.",
        )

    def run(self) -> None:
        """Do the work. If something that it needs can't be had, record that instead."""
        self._path.unlink(missing_ok=True)
        try:
            facts = self.action()
            record = {"key": self._key(), "outputs": signature(*self.outputs), "facts": facts}
        except UnavailableError as error:
            record = {"cause": error.cause, "remedy": error.remedy}
        write_json(self._path, record)
        self._record = record
        self.is_done = "facts" in record

    @property
    def _path(self) -> Path:
        return RECORDS / self.stage / f"{self.name}.json"

    @cached_property
    def _record(self) -> dict[str, Any]:
        try:
            return json.loads(self._path.read_text("utf-8"))
        except (FileNotFoundError, ValueError):
            return {}

    def _key(self) -> str:
        results = [(need.facts, need._record["outputs"]) for need in self.needs]
        return json_sha256([__version__, self.inputs(), results])

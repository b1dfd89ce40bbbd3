"""Units of work that remember having finished, so that a run can stop and go on."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from ...errors import UnavailableError
from ...files import json_sha256, signature, write_json
from ..results.files import list_versions
from .sources import hash_code, hash_file, list_registered
from .variables import Stage

RECORDS = Path(".steps")
MODEL_CODE = list_registered()

Facts = TypeVar("Facts")
AnyStep = TypeVar("AnyStep", bound="Step[Any]")


class _Record(BaseModel):
    key: str = ""
    outputs: dict[str, str] = {}
    facts: JsonValue = None
    cause: str = ""
    """Why the work could not be done."""
    remedy: str = ""


@dataclass(eq=False)
class Step(ABC, Generic[Facts]):
    """Work that is done when its record matches all that can change its output, and that output.

    That is its code, but for comments, and its fields: the results of the steps among them, what
    the paths hold, and the values of the rest. A field with `compare=False` is left out. The
    record is written last, so work that was cut short has none and is done again.
    """

    earliest_stage: ClassVar[Stage]
    code: ClassVar[tuple[str, ...]] = ()
    """The modules and folders that it runs, besides its own module and the library's imports."""

    name: str

    @abstractmethod
    def work(self) -> Facts:
        """Write the outputs, and return facts for later steps."""

    @property
    def title(self) -> str:
        return f"{self.stage} {self.name}"

    @property
    def outputs(self) -> list[Path]:
        return []

    @property
    def settings(self) -> list[Any]:
        return [getattr(self, field.name) for field in fields(self)[1:] if field.compare]

    @property
    def needs(self) -> list["Step[Any]"]:
        values = (v for found in self.settings for v in (found if type(found) is list else [found]))
        return [value for value in values if isinstance(value, Step)]

    @cached_property
    def stage(self) -> Stage:
        return max([self.earliest_stage, *(n.stage for n in self.needs)], key=list(Stage).index)

    @property
    def facts(self) -> Facts:
        return self._facts_type.validate_python(self._record.facts)

    @cached_property
    def is_done(self) -> bool:
        record = self._record
        is_same = bool(record.key) and self.is_ready and record.key == self.key()
        return is_same and record.outputs == signature(*self.outputs)

    @property
    def is_ready(self) -> bool:
        return all(need.is_done for need in self.needs)

    @property
    def is_due(self) -> bool:
        """Whether there is both a need and a way to do it."""
        return self.is_ready and not self.is_done

    def with_needs(self) -> Iterator["Step[Any]"]:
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
        if self._record.cause:
            return UnavailableError(self._record.cause, self._record.remedy)
        return UnavailableError(
            f"The {self.stage} step has not finished for {self.name}.",
            "Run the whole workflow, such as `spacy project run evaluate`.",
        )

    def run(self) -> None:
        """Do the work. If something that it needs can't be had, record that instead."""
        self._path.unlink(missing_ok=True)
        try:
            facts = self._facts_type.dump_python(self.work(), mode="json", exclude_unset=True)
            self._record = _Record(key=self.key(), outputs=signature(*self.outputs), facts=facts)
        except UnavailableError as error:
            self._record = _Record(cause=error.cause, remedy=error.remedy)
        write_json(self._path, self._record.model_dump(exclude_unset=True))
        self.is_done = bool(self._record.key)

    def reread_record(self) -> None:
        """Once another process has run this step."""
        vars(self).pop("_record", None)
        self.is_done = bool(self._record.key)

    @property
    def _path(self) -> Path:
        return RECORDS / self.stage / f"{self.name}.json"

    @property
    def _facts_type(self) -> TypeAdapter[Facts]:
        return TypeAdapter(get_type_hints(self.work)["return"])

    @cached_property
    def _record(self) -> _Record:
        try:
            return _Record.model_validate_json(self._path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return _Record()

    def key(self) -> str:
        """A hash of all that can change the output."""
        code = hash_code(inspect.getfile(self.work), *self.code), list_versions()
        return json_sha256([code, self._mark(self.settings)])

    @classmethod
    def _mark(cls, value: Any) -> Any:
        if isinstance(value, Step):
            return value._record.facts, value._record.outputs
        if isinstance(value, Path):
            return hash_file(value) if value.suffix == ".cfg" else signature(value)
        if isinstance(value, partial):
            return cls._mark([value.func, *value.args])
        if inspect.isroutine(value):
            return hash_code(inspect.getfile(value))
        return list(map(cls._mark, value)) if type(value) is list else to_jsonable_python(value)


class StepRegistry:
    """Holds each step once, however many tasks need it."""

    def __init__(self) -> None:
        self._owners: dict[str, Step[Any]] = {}

    def add(self, step: AnyStep) -> AnyStep:
        """Different work that wants a name or a file that is taken gets a number after its name."""
        renamed, numbers = step, count(2)
        while owner := next(filter(None, map(self._owners.get, _claims(renamed))), None):
            if isinstance(owner, type(step)) and _identity(owner) == _identity(renamed):
                return owner
            renamed = replace(step, name=f"{step.name}-{next(numbers)}")
        self._owners |= dict.fromkeys(_claims(renamed), renamed)
        return renamed


def _claims(step: Step[Any]) -> list[str]:
    """Some file systems ignore case."""
    return [name.casefold() for name in (f"{step.stage}:{step.name}", *map(str, step.outputs))]


def _identity(step: Step[Any]) -> list[Any]:
    """A method is the same work whichever task it is bound to."""
    calls = ([v.func, *v.args] if isinstance(v, partial) else [v] for v in step.settings)
    return [step.name, *(getattr(part, "__func__", part) for call in calls for part in call)]

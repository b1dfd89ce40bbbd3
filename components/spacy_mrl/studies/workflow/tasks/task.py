"""What every kind of task has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field, NonNegativeFloat, field_validator
from spacy.util import get_lang_class

from ....errors import MrlError, check_choice
from ....formats.yaml_files import Section, fault
from ...results.files import updated
from ...results.kinds import Header
from ..planner import Planner
from ..project import TASKS
from ..stages.score import Average, ResultStep

Size = TypeVar("Size", bound=Section)
Rows = dict[str, ResultStep]
"""The step that scores each system."""


class Minutes(Section):
    """What the full size takes on one core."""

    each: NonNegativeFloat = 0
    baseline: NonNegativeFloat = 0

    def of(self, row: Header) -> float:
        n_seeds = len(row.seed) if isinstance(row.seed, list) else 1
        return (self.baseline if row.baseline else self.each) * n_seeds


class Task(Section, ABC, Generic[Size]):
    """An entry of configs/tasks.yml. Its keys are the fields of the class that has its `kind`."""

    kinds: ClassVar[dict[str, type["Task"]]] = {}
    kind: ClassVar[str]

    name: str = Field(exclude=True)
    chosen_by: dict[str, str] = Field({}, exclude=True)
    """The variables that made the task, if tasks.yml doesn't list it."""
    title: str = ""
    lang: str = "xx"
    default: bool = False
    minutes: Minutes | None = None
    sizes: dict[str, Size]
    paper: Size | None = None
    """What that workflow takes in the place of the full size."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            Task.kinds[cls.kind] = cls

    @field_validator("lang")
    @classmethod
    def _is_known_to_spacy(cls, lang: str) -> str:
        try:
            get_lang_class(lang)
        except ImportError:
            raise ValueError(
                f"spaCy has no language {lang!r}. Set `lang` to xx for any other."
            ) from None
        return lang

    @abstractmethod
    def plan(self, planner: Planner) -> Rows:
        """The rows of the planner's encoder."""

    def plan_baselines(self, planner: Planner) -> Rows:
        """The rows that no encoder changes."""
        return {}

    @property
    def uses_encoder(self) -> bool:
        return True

    @property
    def heading(self) -> Header:
        """What the task is called in results."""
        return Header(task=self.name, title=self.title or self.name)

    def choose_size(self, planner: Planner) -> Size:
        if planner.workflow == "paper" and planner.variables.size == "full" and self.paper:
            return self.paper
        try:
            return self.sizes[check_choice("size", planner.variables.size, self.sizes)]
        except MrlError as error:
            raise self.fault("sizes", str(error)) from None

    def make_header(self, planner: Planner, system: str, seeds: Sequence[int]) -> Header:
        run = planner.describe_run(self.chosen_by or {"tasks": self.name}, system, seeds)
        return updated(self.heading, run)

    def plan_mean(
        self, planner: Planner, system: str, seeds: Sequence[int], runs: Sequence[ResultStep]
    ) -> Rows:
        """One row, for a single run or the mean of several."""
        if len(runs) == 1:
            return {system: runs[0]}
        header = self.make_header(planner, system, seeds)
        name = planner.name_run(header.task, system, seeds)
        return {system: planner.add(Average(name, header, list(runs)))}

    def find_file(self, key: str, path: Path) -> Path:
        if not path.is_file():
            raise self.fault(key, f"there is no file {path}")
        return path

    def fault(self, key: str, cause: str) -> MrlError:
        return fault(TASKS, self.name, key, cause)

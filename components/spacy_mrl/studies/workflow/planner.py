"""What a task plans its steps with: the variables of a run, and the steps that tasks share."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ...errors import suggest
from ...formats.yaml_files import fault, read_sections
from ...runtime.encoder import Head
from ...training.encoder.presets import Model
from ..results.kinds import Header
from .project import MANIFEST, TASKS, Asset, Tuning
from .stages.assets import FetchAsset
from .stages.checkpoints import FetchCheckpoint, FindPipeline
from .steps import AnyStep, Step, StepRegistry
from .variables import Variables

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Planner:
    """There is one for each encoder of a comparison."""

    variables: Variables
    workflow: str
    tasks: Mapping[str, object]
    encoder: Model
    tuning: Tuning
    baselines: Sequence[Model]
    """Ready spaCy pipelines."""
    made_by: Step[Any] | None = None
    """What makes the encoder, if it is new."""
    steps: StepRegistry = field(default_factory=StepRegistry)

    @property
    def system(self) -> str:
        """The encoder, and how it is tuned, in file names and tables."""
        return self.encoder.label + self.tuning.suffix

    @cached_property
    def _assets(self) -> Mapping[str, Asset]:
        return read_sections(MANIFEST, Asset)

    def add(self, step: AnyStep) -> AnyStep:
        return self.steps.add(step)

    def find_task(
        self, kind: type[Kind], name: str, entry: str, key: str, file: Path = TASKS
    ) -> Kind:
        """The task that another entry names at `key`."""
        if not isinstance(task := self.tasks.get(name), kind):
            fitting = [other for other in self.tasks if isinstance(self.tasks[other], kind)]
            cause = f"expected a task that trains, got {name!r}.{suggest(name, fitting)}"
            raise fault(file, entry, key, cause)
        return task

    def fetch_asset(self, name: str, entry: str, key: str, file: Path = TASKS) -> FetchAsset:
        if name not in (assets := self._assets):
            raise fault(file, entry, key, f"{MANIFEST} has no {name!r}.{suggest(name, assets)}")
        return self.add(FetchAsset(name, name, assets[name]))

    def fetch_assets(
        self, paths: Sequence[str], entry: str, key: str, file: Path = TASKS
    ) -> list[FetchAsset]:
        """Those of paths under assets/."""
        names = dict.fromkeys(path.partition("/")[0] for path in paths)
        return [self.fetch_asset(name, entry, key, file) for name in names]

    def fetch_encoder(self) -> FetchCheckpoint:
        name = self.encoder.label + "-encoder" * bool(self.made_by)
        return self.add(FetchCheckpoint(name, self.encoder.source, "encoder", self.made_by))

    def fetch_checkpoint(self, model: Model, head: Head) -> FetchCheckpoint:
        return self.add(FetchCheckpoint(f"{model.label}-{head.lower()}", model.source, head))

    def find_pipeline(self, model: Model) -> FindPipeline:
        return self.add(FindPipeline(f"{model.label}-pipeline", model.source))

    def name_run(self, task: str, system: str, seeds: Sequence[int] = (), fold: str = "") -> str:
        seed = "seed" + "-".join(map(str, seeds)) if any(seeds) else ""
        size = "" if self.variables.size == "full" else self.variables.size
        return "-".join(filter(None, [task, fold, system, seed, size]))

    def describe_run(
        self, chosen_by: Mapping[str, str], system: str, seeds: Sequence[int]
    ) -> Header:
        """`chosen_by` has the variables that choose the task."""
        variables, is_ready = self.variables, any(system == m.label for m in self.baselines)
        if self.workflow == "paper":
            size = {} if variables.size == "full" else {"size": variables.size}
            given = {"encoders": self.encoder.name, **size}
        else:
            given = {**chosen_by, "encoder": self.encoder.name, "size": variables.size}
        given |= {"tuning": variables.tuning, "seed": ",".join(map(str, seeds))}
        optional = ["text", "student", "prune"] * (self.workflow == "distil")
        for key in (*optional, *["baselines"] * is_ready, "gpu_id"):
            if (value := getattr(variables, key)) != Variables.model_fields[key].default:
                given[key] = str(value)
        flags = [part for key, value in given.items() for part in (f"--vars.{key}", value)]
        return Header(
            size=variables.size,
            seed=seeds[0] if len(seeds) == 1 else list(seeds),
            command=shlex.join(["spacy", "project", "run", self.workflow, ".", *flags]),
            baseline=is_ready or system == "baseline",
        )

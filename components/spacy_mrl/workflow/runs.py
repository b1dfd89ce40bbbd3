"""One training of one system on one corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .project_files import CONFIGS
from .settings import Settings
from .steps import Step


@dataclass(frozen=True)
class Run:
    settings: Settings
    task: str
    seed: int
    fold: str
    """Which of a task's several splits this is, or "" if it has one."""
    corpus: Step
    encoder: Step | None
    """None for the stock baseline and for a student."""
    silver: Step | None = None
    """For a student, its training data."""

    @property
    def spec(self) -> dict[str, Any]:
        return self.settings.known_tasks[self.task]

    @property
    def system(self) -> str:
        if self.encoder:
            return self.settings.system
        return "small" if self.silver else "baseline"

    @property
    def config(self) -> Path:
        if self.silver:
            return CONFIGS / self.spec["student"]["config"]
        return CONFIGS / self.spec["config" if self.encoder else "baseline"]

    @property
    def name(self) -> str:
        return self.settings.run_name(with_fold(self.task, self.fold), self.system, [self.seed])

    @property
    def model_path(self) -> Path:
        return Path("training", self.name, "model-best")

    @property
    def budget(self) -> dict[str, int]:
        if self.silver:
            sizes = self.spec["student"]["sizes"][self.settings.size]
            return self.settings.budget(self.task) | {"train": 0, "epochs": sizes["epochs"]}
        tuned = self.settings.tuning_spec.get("sizes", {}) if self.encoder else {}
        return self.settings.budget(self.task) | tuned.get(self.settings.size, {})


def with_fold(task: str, fold: str) -> str:
    return f"{task}-{fold}" if fold else task

"""The variables of a run, checked against the project's files."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ..errors import MrlError

CONFIGS = Path("configs")
VECTOR_CACHE = Path("cache/vectors")


@dataclass(frozen=True)
class Settings:
    encoder: str
    """A Hugging Face name or a folder."""
    encoder_label: str
    """The encoder in file names and tables."""
    size: str
    tasks: dict[str, dict[str, Any]]
    seed: int

    def run_name(self, task: str, system: str) -> str:
        seed = f"-seed{self.seed}" if self.seed else ""
        size = "" if self.size == "full" else f"-{self.size}"
        return f"{task}-{system}{seed}{size}"

    def budget(self, task: str) -> dict[str, int]:
        return self.tasks[task]["sizes"][self.size]


def load_settings(encoder: str, size: str, tasks: str, seed: int) -> Settings:
    known = read_project_file(CONFIGS / "tasks.yml")
    names = list(known) if tasks == "all" else [name.strip() for name in tasks.split(",")]
    for name in names:
        _check_choice("task", name, known)
        _check_choice("size", size, known[name]["sizes"])
    presets = read_project_file(CONFIGS / "encoders.yml")
    source = str(Path(encoder).expanduser()) if encoder.startswith("~") else encoder
    source = presets.get(encoder, source)
    label = next((name for name, preset in presets.items() if preset == source), None)
    if label is None:
        name = Path(source).resolve().name if Path(source).is_dir() else source
        label = re.sub(r"[\W_]+", "-", name).strip("-").lower()
        if not label:
            raise MrlError(f"Expected a preset, a model name or a folder, got {encoder!r}.")
        if label in presets or label == "baseline":
            label = f"own-{label}"
    return Settings(source, label, size, {name: known[name] for name in names}, seed)


def read_project_file(path: Path) -> Any:
    if not path.is_file():
        raise MrlError(f"There is no {path} here. Run this in the folder that holds project.yml.")
    try:
        return yaml.safe_load(path.read_text("utf-8"))
    except yaml.YAMLError as error:
        raise MrlError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None


def _check_choice(kind: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        hints = [f" Did you mean {near}?" for near in difflib.get_close_matches(value, choices, 1)]
        raise MrlError(f"Unknown {kind} {value!r}: expected {', '.join(choices)}.{''.join(hints)}")

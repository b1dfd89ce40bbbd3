"""Where a project keeps its settings and caches."""

from pathlib import Path
from typing import Any

import yaml

from ..errors import MrlError

PACKAGE = Path(__file__).resolve().parents[1]
CONFIGS = Path("configs")
VECTOR_CACHE = Path("cache/vectors")
ANSWER_CACHE = Path("cache/guesses")


def find_checkout() -> Path | None:
    """The source tree that this package runs from, unless it is a built copy."""
    return None if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def read_project_file(path: Path) -> Any:
    if not path.is_file():
        remedy = "Run this in a project's folder, which `spacy-mrl init` makes."
        raise MrlError(f"There is no {path} here. {remedy}")
    try:
        return yaml.safe_load(path.read_text("utf-8"))
    except yaml.YAMLError as error:
        raise MrlError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None

"""Where a project keeps its settings and caches."""

from pathlib import Path
from typing import Any

import yaml

from ..errors import MrlError

CONFIGS = Path("configs")
VECTOR_CACHE = Path("cache/vectors")
ANSWER_CACHE = Path("cache/guesses")


def read_project_file(path: Path) -> Any:
    if not path.is_file():
        raise MrlError(f"There is no {path} here. Run this in the folder that holds project.yml.")
    try:
        return yaml.safe_load(path.read_text("utf-8"))
    except yaml.YAMLError as error:
        raise MrlError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None

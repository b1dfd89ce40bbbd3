"""The package's Serbian data files."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"


@cache
def load_data(name: str) -> Any:
    return yaml.load((DATA / f"{name}.yml").read_bytes(), yaml.CSafeLoader)

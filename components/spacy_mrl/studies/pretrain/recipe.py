"""All that decides what a pre-training makes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ...errors import MrlError, check_choice

PRESETS = yaml.safe_load(Path(__file__).with_name("presets.yml").read_text("utf-8"))


@dataclass(frozen=True)
class Recipe:
    vocab_size: int
    epochs: int
    learn_rate: float
    batch_pieces: int
    network: dict[str, Any]
    start: str | None = None
    """A checkpoint to go on from. It has its own vocabulary and network."""
    seed: int = 0


def make_recipe(preset: str, **changes: Any) -> Recipe:
    """A change that is None leaves the preset's value."""
    check_choice("preset", preset, PRESETS)
    changes = {key: value for key, value in changes.items() if value is not None}
    if "start" in changes and "vocab_size" in changes:
        raise MrlError("A checkpoint keeps its own vocabulary. Leave out --vocab-size or --from.")
    recipe = Recipe(**PRESETS[preset] | changes)
    if not recipe.learn_rate > 0:
        raise MrlError(f"Expected a learning rate above 0, got {recipe.learn_rate}.")
    return recipe

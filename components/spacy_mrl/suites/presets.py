"""Turn the name that a user gives a model into its checkpoint for one job, and a label."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ..errors import MrlError
from .project_files import CONFIGS, read_project_file

_OWN_PRESETS = CONFIGS / "encoders.yml"
_HEADS = ("encoder", "masked-LM", "token-classification")


class Model(NamedTuple):
    source: str
    """A Hugging Face name or a folder."""
    label: str
    """The model in file names and tables."""


def resolve_model(name: str, head: str) -> Model:
    presets = _read_presets()
    if name not in presets:
        source = os.path.expanduser(name)  # noqa: PTH111 (not always a path)
        known = next((key for key, heads in presets.items() if heads.get(head) == source), None)
        return Model(source, known or make_label(source, {*presets, "baseline", "small"}))
    if head not in presets[name]:
        having = ", ".join(key for key, heads in presets.items() if head in heads)
        raise MrlError(f"The preset {name} has no {head} checkpoint. These have one: {having}.")
    return Model(os.path.expanduser(presets[name][head]), name)  # noqa: PTH111


def is_preset(name: str) -> bool:
    return name in _read_presets()


def make_label(source: str, taken: Collection[str]) -> str:
    """A model's or a folder's name, fit for file names."""
    name = source
    if source and (folder := Path(source)).is_dir():
        folder = folder.resolve()
        name = folder.parent.name if folder.name == "model-best" else folder.name
    label = re.sub(r"[\W_]+", "-", name).strip("-").lower()
    if not label:
        raise MrlError(f"Expected a name with a letter or a digit in it, got {source!r}.")
    return f"own-{label}" if label in taken else label


def _read_presets() -> dict[str, dict[str, str]]:
    listed = read_project_file(Path(__file__).with_name("presets.yml"))
    if _OWN_PRESETS.is_file():
        listed |= read_project_file(_OWN_PRESETS) or {}
    presets = {}
    for name, value in listed.items():
        heads = {"encoder": value} if isinstance(value, str) else value
        if not isinstance(heads, dict) or set(heads) - set(_HEADS):
            raise MrlError(
                f"{_OWN_PRESETS}: expected {name} to name a model, or {', '.join(_HEADS)}."
            )
        presets[name] = ({"masked-LM": heads["encoder"]} if "encoder" in heads else {}) | heads
    return presets

"""Turn the name that a user gives a model into its checkpoint for one job, and a label."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import MrlError, suggest
from .project_files import CONFIGS, read_project_file

_OWN_PRESETS = CONFIGS / "encoders.yml"
_HEADS = ("encoder", "masked-LM", "token-classification")
_NEAR = 0.7
"""How like a preset a name must be to be taken for a slip."""


class Model(NamedTuple):
    source: str
    """A Hugging Face name or a folder."""
    label: str
    """The model in file names and tables."""
    languages: tuple[str, ...] = ()
    """Those that its preset is limited to."""


def resolve_models(names: Iterable[str], head: str) -> list[Model]:
    """The distinct models, each with a label of its own."""
    models: dict[str, Model] = {}
    for name in names:
        model = resolve_model(name, head)
        if any(other.label == model.label for other in models.values()):
            model = model._replace(label=f"{model.label}-{len(models) + 1}")
        models.setdefault(model.source, model)
    return list(models.values())


def resolve_model(name: str, head: str) -> Model:
    presets = _read_presets()
    if name not in presets:
        source = os.path.expanduser(name)  # noqa: PTH111 (not always a path)
        if (
            "/" not in source
            and not Path(source).is_dir()
            and (hint := suggest(name, presets, _NEAR))
        ):
            raise MrlError(f"{name!r} is neither a preset nor a folder.{hint}")
        source = os.path.normpath(source) if source and Path(source).is_dir() else source
        known = next((key for key, heads in presets.items() if heads.get(head) == source), None)
        return Model(source, known or make_label(source, {*presets, "baseline", "small"}))
    if cause := presets[name].get("missing"):
        raise MrlError(cause)
    if head not in presets[name]:
        having = ", ".join(key for key, heads in presets.items() if head in heads)
        raise MrlError(f"The preset {name} has no {head} checkpoint. These have one: {having}.")
    source = os.path.expanduser(presets[name][head])  # noqa: PTH111
    return Model(source, name, tuple(presets[name].get("languages", ())))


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


def _read_presets() -> dict[str, dict[str, Any]]:
    listed = read_project_file(Path(__file__).with_name("presets.yml"))
    if _OWN_PRESETS.is_file():
        listed |= read_project_file(_OWN_PRESETS) or {}
    presets = {}
    for name, value in listed.items():
        heads = {"encoder": value} if isinstance(value, str) else value
        if not isinstance(heads, dict) or set(heads) - {*_HEADS, "languages", "missing"}:
            raise MrlError(
                f"{_OWN_PRESETS}: expected {name} to name a model, or {', '.join(_HEADS)}."
            )
        if not isinstance(heads.get("languages", []), list):
            raise MrlError(
                f"{_OWN_PRESETS}: expected the languages of {name} as a list, like [he]."
            )
        presets[name] = ({"masked-LM": heads["encoder"]} if "encoder" in heads else {}) | heads
    return presets

"""Turn the name that a user gives a model into its checkpoint for one job, and a label."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from ...errors import MrlError, suggest
from ...formats.yaml_files import Section, read_sections
from ...runtime.encoder import Head

_OWN_PRESETS = Path("configs/encoders.yml")
_NEAR = 0.7
"""How like a preset a name must be to be taken for a slip."""


class _Preset(Section):
    encoder: str = ""
    masked_lm: str = Field("", alias="masked-LM")
    tagger: str = Field("", alias="token-classification")
    languages: tuple[str, ...] = ()
    depths: tuple[Annotated[float, Field(ge=0, le=1)], ...] = ()
    missing: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, content: Any) -> Any:
        return {"encoder": content} if isinstance(content, str) else content

    def source(self, head: Head) -> str:
        own = {"masked-LM": self.masked_lm or self.encoder, "token-classification": self.tagger}
        return os.path.expanduser(own.get(head, self.encoder))  # noqa: PTH111 (not always a path)


class Model(NamedTuple):
    source: str
    """A Hugging Face name or a folder."""
    label: str
    """The model in file names and tables."""
    languages: tuple[str, ...] = ()
    """Those that its preset is limited to."""
    depths: tuple[float, ...] = ()
    """The layers that its preset says to read."""

    @property
    def name(self) -> str:
        """What a user gives to get it as an encoder."""
        is_plain = resolve_model(self.source, "encoder").depths == self.depths
        return self.source if is_plain else self.label


def resolve_models(names: Iterable[str], head: Head) -> list[Model]:
    """The distinct models, each with a label of its own."""
    models: dict[tuple[object, ...], Model] = {}
    for name in names:
        model = resolve_model(name, head)
        while any(other.label == model.label for other in models.values()):
            model = model._replace(label=f"{model.label}-{len(models) + 1}")
        models.setdefault((model.source, head == "encoder" and model.depths), model)
    return list(models.values())


def resolve_model(name: str, head: Head) -> Model:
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
        known = next(
            (key for key in presets if source and presets[key].source(head) == source), None
        )
        if known:
            return Model(source, known, depths=presets[known].depths)
        return Model(source, make_label(source, {*presets, "baseline", "small"}))
    if cause := presets[name].missing:
        raise MrlError(cause)
    if not (source := presets[name].source(head)):
        having = ", ".join(key for key in presets if presets[key].source(head))
        raise MrlError(f"The preset {name} has no {head} checkpoint. These have one: {having}.")
    return Model(source, name, presets[name].languages, presets[name].depths)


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


def _read_presets() -> dict[str, _Preset]:
    files = filter(Path.is_file, [Path(__file__).with_name("presets.yml"), _OWN_PRESETS])
    return {name: preset for f in files for name, preset in read_sections(f, _Preset).items()}

"""The YAML files that users edit. A fault names the file, the entry and the key."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from ..errors import MrlError, suggest
from .lines import read_lines

Model = TypeVar("Model", bound=pydantic.BaseModel)


class Section(pydantic.BaseModel):
    """A mapping whose keys are this class's fields, and no others."""

    model_config = pydantic.ConfigDict(frozen=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, content: Any) -> Any:
        known = [f.alias or name for name, f in cls.model_fields.items() if not f.exclude]
        for key in content if isinstance(content, Mapping) else ():
            if key not in known and not getattr(cls.model_fields.get(key), "exclude", None):
                hint = suggest(str(key), known) or f" Expected {', '.join(known)}."
                raise ValueError(f"unknown key {key!r}.{hint}")
        return content


class _Loader(yaml.SafeLoader):
    def compose_mapping_node(self, anchor: Any) -> Any:
        """PyYAML would keep the last of two equal keys, and say nothing."""
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value != "<<":
                if key.value in seen:
                    raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats {key.value!r}.")
                seen.add(key.value)
        return node


def read_yaml(path: str | Path, encoding: str | None = None) -> Any:
    try:
        return yaml.load("\n".join(line.text for line in read_lines(path, encoding)), _Loader)
    except yaml.YAMLError as error:
        raise MrlError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise MrlError(f"{path} is nested too deeply to be read.") from None


def read_entries(path: Path) -> dict[str, Any]:
    """A project's file of named entries, which are yet to be validated."""
    if not path.is_file():
        remedy = "Run this in a project's folder, which `spacy-mrl init` makes."
        raise MrlError(f"There is no {path} here. {remedy}")
    if not isinstance(entries := read_yaml(path) or {}, dict):
        raise MrlError(f"{path}: expected names, each with its settings under it.")
    return {str(name): content for name, content in entries.items()}


def read_sections(path: Path, kind: type[Model]) -> dict[str, Model]:
    return {name: validate(kind, entry, path, name) for name, entry in read_entries(path).items()}


def validate(kind: type[Model], content: Any, source: str | Path, entry: str = "") -> Model:
    try:
        return kind.model_validate(content)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        cause = {
            "missing": "this key is missing",
            "model_type": "expected keys with their values",
        }.get(first["type"], cause)
        raise fault(source, entry, ".".join(map(str, first["loc"])), cause) from None


def fault(source: str | Path, entry: str, key: str, cause: str) -> MrlError:
    place = f"{source}{entry and f', in {entry}'}{key and f', at {key}'}"
    return MrlError(f"{place}: {cause}{'' if cause[-1] in '.?' else '.'}")

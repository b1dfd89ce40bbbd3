"""The kinds of task. Every module here is imported, so a new kind is one class in a new file."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ....errors import suggest
from ....formats.yaml_files import fault, validate
from ..project import TASKS
from .task import Task

# What `corpus.format` says of an entry that has no `kind`.
_KINDS_OF_FORMATS = {
    "conllu-folder": "treebank",
    "hebrew-treebank": "hebrew-treebank",
    "columns": "entities",
    "segment-columns": "morpheme-entities",
    "categories": "categories",
}


def import_kinds() -> None:
    for module in iter_modules(__path__):
        import_module(f".{module.name}", __name__)


def parse_task(name: str, entry: Any) -> Task:
    """One entry of tasks.yml, as the class of its kind."""
    if not isinstance(entry, Mapping):
        raise fault(TASKS, name, "", "expected keys with their values")
    entry = {**entry, "name": name}
    kind, key, choices = entry.pop("kind", None), "kind", {kind: kind for kind in Task.kinds}
    if isinstance(corpus := entry.get("corpus"), Mapping) and "format" in corpus:
        entry["corpus"] = {key: value for key, value in corpus.items() if key != "format"}
        if kind is None:
            kind, key, choices = corpus["format"], "corpus.format", _KINDS_OF_FORMATS
    if kind is None:
        return validate(_nearest_kind(name, entry), entry, TASKS, name)
    if (kind := str(kind)) not in choices:
        hint = suggest(kind, choices) or f" Expected {', '.join(choices)}."
        raise fault(TASKS, name, key, f"there is no such thing as {kind!r}.{hint}")
    return validate(Task.kinds[choices[kind]], entry, TASKS, name)


def _nearest_kind(name: str, entry: Mapping[str, Any]) -> type[Task]:
    """A probe may go without `kind`. A misspelt key then fails in the class that is nearest."""
    if "corpus" in entry:
        raise fault(TASKS, name, "kind", f"this key is missing. Expected {', '.join(Task.kinds)}")

    def count_misfits(kind: type[Task]) -> tuple[int, int]:
        required = {key for key, field in kind.model_fields.items() if field.is_required()}
        return len(entry.keys() - kind.model_fields.keys()), len(required - entry.keys())

    return min(Task.kinds.values(), key=count_misfits)

"""What each figure came from: models, data, seeds and versions."""

from collections.abc import Iterator, Sequence
from typing import Any

from .results import Record, Task

Listing = tuple[list[str], list[tuple[str, ...]]]
"""A header and its rows."""


def list_provenance(tasks: Sequence[Task]) -> dict[str, Listing]:
    runs = [run for task in tasks for result in task.results for run in result.runs]
    records = [run.record for run in runs]
    models = [model for r in records for model in (r.get("encoder"), r.get("model")) if model]
    listings: dict[str, tuple[list[str], list[Any]]] = {
        "Models": (
            ["Model", "Revision", "SHA-256 of its weights"],
            [(m["name"], m.get("revision") or "", m["weights"]) for m in models],
        ),
        "Data": (
            ["Credit", "Licence", "Each file's SHA-256"],
            [row for record in records for row in _data(record)],
        ),
        "Runs": (
            ["Result", "Seed", "Command"],
            [(r.path.name, r.record.get("seed", ""), r.record.get("command", "")) for r in runs],
        ),
        "Machines": (["Hardware", "Versions"], list(map(_machine, records))),
    }
    return {
        title: (header, list(dict.fromkeys(tuple(map(str, row)) for row in rows)))
        for title, (header, rows) in listings.items()
        if rows
    }


def _data(record: Record) -> Iterator[tuple[str, str, str]]:
    data = record.get("data", {})
    # A probe that was run as a command has its files' hashes alone.
    is_bare = data and all(isinstance(value, str) for value in data.values())
    for source in [{"files": data}] if is_bare else data.get("sources", [data]):
        if files := "\n".join(f"{name} {mark}" for name, mark in source.get("files", {}).items()):
            yield source.get("credit", ""), source.get("licence", ""), files


def _machine(record: Record) -> tuple[str, str]:
    hardware = "{processor}, {cores} cores".format(**record["hardware"])
    return hardware, ", ".join(f"{name} {number}" for name, number in record["versions"].items())

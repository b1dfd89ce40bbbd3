"""What each figure came from: models, data, seeds and versions."""

from collections.abc import Sequence
from typing import Any

from ..results.folder import TaskResults

Listing = tuple[list[str], list[tuple[str, ...]]]
"""A header and its rows."""


def list_provenance(tasks: Sequence[TaskResults]) -> dict[str, Listing]:
    runs = [run for task in tasks for system in task.scored for run in system.runs]
    results = [run.result for run in runs]
    models = [model for r in results for model in (r.encoder, r.model) if model]
    sources = [source for result in results for source in result.list_sources() if source.files]
    listings: dict[str, tuple[list[str], list[Any]]] = {
        "Models": (
            ["Model", "Revision", "SHA-256 of its weights"],
            [(m.name, m.revision or "", m.weights) for m in models],
        ),
        "Data": (
            ["Credit", "Licence", "Each file's SHA-256"],
            [(s.credit, s.licence, _pairs(s.files, "\n")) for s in sources],
        ),
        "Runs": (
            ["Result", "Seed", "Command"],
            [(path.name, "" if r.seed is None else r.seed, r.command) for path, r in runs],
        ),
        "Machines": (
            ["Hardware", "Versions"],
            [
                (f"{h.processor}, {h.cores} cores", _pairs(r.versions, ", "))
                for r in results
                if (h := r.hardware)
            ],
        ),
    }
    return {
        title: (header, list(dict.fromkeys(tuple(map(str, row)) for row in rows)))
        for title, (header, rows) in listings.items()
        if rows
    }


def _pairs(values: dict[str, str], separator: str) -> str:
    return separator.join(f"{name} {value}" for name, value in values.items())

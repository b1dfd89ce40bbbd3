"""Read a folder of results."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import MrlError, check_format
from ..formats.json_lines import read_json_lines

FORMAT_VERSION = 1
SUMMARY = "summary.json"

Record = dict[str, Any]


@dataclass(frozen=True)
class Run:
    path: Path
    record: Record

    @property
    def has_items(self) -> bool:
        return items_path(self.path).is_file()

    def items(self) -> Iterator[Record]:
        if "by_name" in self.record:
            return read_probe_items(self.path)
        return read_json_lines(items_path(self.path), ["text", "counts", "errors"])


@dataclass(frozen=True)
class Result:
    """One system on one task."""

    system: str
    record: Record
    runs: list[Run]
    """The one that `record` is of, or the several that it is the mean of."""

    @classmethod
    def read(cls, system: str, path: Path) -> "Result":
        record = read_record(path)
        paths = [path.with_name(f"{name}.json") for name in record.get("runs", ())]
        return cls(system, record, [Run(p, read_record(p)) for p in paths] or [Run(path, record)])

    @property
    def is_baseline(self) -> bool:
        return self.record.get("baseline", self.system.partition("-")[0] == "baseline")

    @property
    def has_items(self) -> bool:
        return all(run.has_items for run in self.runs)


@dataclass
class Task:
    name: str
    title: str
    results: list[Result] = field(default_factory=list)
    not_run: list[Record] = field(default_factory=list)
    """Each has `system`, `cause` and `remedy`."""


def items_path(result: Path) -> Path:
    return result.with_suffix(".items.jsonl")


def read_probe_items(result: Path) -> Iterator[Record]:
    for record in read_json_lines(items_path(result), ["name", "type"]):
        yield {"gender": "Fem"} | record  # before there were controls, items had no gender


def read_record(path: Path) -> Record:
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        raise MrlError(f"{path} is not valid JSON. Remove it, and run its step again.") from None
    if not isinstance(record, dict):
        return {}
    if isinstance(record.get("format"), int):
        check_format(str(path), record["format"], FORMAT_VERSION)
    return record


def read_tasks(folder: Path, *, everything: bool) -> list[Task]:
    """What the folder's summary lists or, with `everything` or no summary, all its results."""
    if everything or not (folder / SUMMARY).is_file():
        summary: Record = {"scored": _list_results(folder), "not_run": []}
    else:
        summary = read_record(folder / SUMMARY)
    titles = summary.get("titles", {})
    tasks = {name: Task(name, title) for name, title in titles.items()}
    for row in [*summary["scored"], *summary["not_run"], *summary.get("left_out", ())]:
        task = tasks.setdefault(row["task"], Task(row["task"], row.get("title", row["task"])))
        if "file" in row:
            task.results.append(Result.read(row["system"], folder / Path(row["file"]).name))
        else:
            task.not_run.append(row)
    if not tasks:
        raise MrlError(f"{folder} has no results. Run `spacy project run evaluate` first.")
    for task in tasks.values():
        task.results.sort(key=lambda result: result.is_baseline)
    return list(tasks.values())


def _list_results(folder: Path) -> list[Record]:
    found = {path: read_record(path) for path in sorted(folder.glob("*.json"))}
    found = {path: record for path, record in found.items() if {"task", "scores"} <= record.keys()}
    parts = {name for record in found.values() for name in record.get("runs", ())}
    return [
        {
            "task": record["task"],
            "title": record.get("title", record["task"]),
            "system": path.stem.removeprefix(f"{record['task']}-"),
            "file": path.name,
        }
        for path, record in found.items()
        if path.stem not in parts
    ]

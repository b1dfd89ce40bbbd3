"""A folder of results, by task and system."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...errors import MrlError, UnavailableError
from ...formats.yaml_files import validate
from .files import read_result, read_stored
from .items import items_path, read_items
from .kinds import MeanResult, Result
from .records import Record

SUMMARY = "summary.json"


class Scored(Record):
    task: str
    system: str
    file: str


class NotRun(Record):
    task: str
    system: str
    cause: str
    remedy: str

    @classmethod
    def of(cls, task: str, system: str, error: UnavailableError) -> Self:
        return cls(task=task, system=system, cause=error.cause, remedy=error.remedy)

    @property
    def is_baseline(self) -> bool:
        return self.system == "baseline"


class Summary(Record):
    """What the latest run scored, and what it didn't."""

    size: str = ""
    titles: dict[str, str] = {}
    scored: list[Scored]
    not_run: list[NotRun] = []
    left_out: list[NotRun] = []
    """Encoders that a task's language rules out."""


class Run(NamedTuple):
    path: Path
    result: Result

    def items(self) -> Iterator[Any]:
        return read_items(self.path, self.result.item_kind)


@dataclass(frozen=True)
class SystemResult:
    """One system on one task."""

    system: str
    path: Path
    result: Result
    runs: list[Run]
    """The one that `result` is of, or the several that it is the mean of."""

    @classmethod
    def read(cls, system: str, path: Path) -> Self:
        result = read_result(path)
        names = result.runs if isinstance(result, MeanResult) else []
        runs = [Run(p, read_result(p)) for p in (path.with_name(f"{n}.json") for n in names)]
        return cls(system, path, result, runs or [Run(path, result)])

    @property
    def first(self) -> Result:
        return self.runs[0].result

    @property
    def is_baseline(self) -> bool:
        stated = self.result.baseline
        return self.system.partition("-")[0] == "baseline" if stated is None else stated

    @property
    def has_items(self) -> bool:
        return all(items_path(run.path).is_file() for run in self.runs)

    def describe_extent(self) -> str:
        mean = f"mean ± standard deviation of {len(self.runs)} runs, the first "
        return mean * (len(self.runs) > 1) + self.first.describe_extent()


@dataclass
class TaskResults:
    name: str
    title: str
    systems: list[SystemResult | NotRun] = field(default_factory=list)

    @classmethod
    def read(cls, paths: Mapping[str, Path]) -> Self:
        """Results of one task, by their systems."""
        found = [SystemResult.read(system, path) for system, path in paths.items()]
        return cls(found[0].result.task, found[0].result.title, [*found])

    @property
    def scored(self) -> list[SystemResult]:
        found = (system for system in self.systems if isinstance(system, SystemResult))
        return sorted(found, key=lambda system: system.is_baseline)

    @property
    def not_run(self) -> list[NotRun]:
        return [system for system in self.systems if isinstance(system, NotRun)]


def read_tasks(folder: Path, *, everything: bool) -> list[TaskResults]:
    """What the folder's summary lists or, with `everything` or no summary, all its results."""
    if everything or not (folder / SUMMARY).is_file():
        summary = _list_results(folder)
    else:
        summary = validate(Summary, read_stored(folder / SUMMARY), folder / SUMMARY)
    tasks = {name: TaskResults(name, title) for name, title in summary.titles.items()}
    rows: list[Scored | NotRun] = [*summary.scored, *summary.not_run, *summary.left_out]
    for row in rows:
        task = tasks.setdefault(row.task, TaskResults(row.task, row.task))
        if isinstance(row, Scored):
            task.systems.append(SystemResult.read(row.system, folder / Path(row.file).name))
        else:
            task.systems.append(row)
    if not tasks:
        raise MrlError(f"{folder} has no results. Run `spacy project run evaluate` first.")
    return list(tasks.values())


def _list_results(folder: Path) -> Summary:
    paths = (
        p for p in sorted(folder.glob("*.json")) if {"task", "scores"} <= read_stored(p).keys()
    )
    found = {path: read_result(path) for path in paths}
    parts = {name for r in found.values() if isinstance(r, MeanResult) for name in r.runs}
    summary = Summary(titles={}, scored=[])
    for path, result in (pair for pair in found.items() if pair[0].stem not in parts):
        summary.titles.setdefault(result.task, result.title or result.task)
        system = path.stem.removeprefix(f"{result.task}-")
        summary.scored.append(Scored(task=result.task, system=system, file=path.name))
    return summary

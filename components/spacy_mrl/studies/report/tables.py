"""A task's tables, in a form that every writer takes."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ..results.folder import NotRun, SystemResult, TaskResults
from ..results.kinds import CorpusResult, GenderResult, MeanResult, Result
from ..results.resampling import Counts, Difference, compare
from .layouts import Layout
from .probe_notes import format_interval
from .scores import TaskCounts, score_interval

NOT_RUN = "not run"
BLANK = "–"
_SIGNIFICANT = 0.05


class Cell(NamedTuple):
    text: str
    detail: str = ""
    is_strong: bool = False

    def __str__(self) -> str:
        return f"{self.text} {self.detail}".strip()


class Column(NamedTuple):
    label: str
    kind: str = ""
    """Measured, Baseline or Published; or nothing, in a table that has just one kind."""

    @property
    def full_label(self) -> str:
        return f"Published {self.label}" if self.kind == "Published" else self.label


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[tuple[str, list[Cell]]]
    notes: list[str]


def build_tables(task: TaskResults, layout: Layout, counts: TaskCounts) -> list[Table]:
    """The scores and, if any systems can be paired, their differences."""
    tables = [build_scores(task, layout, counts), _differences(task, layout, counts)]
    return [table for table in tables if table.rows]


def build_overview(tasks: Sequence[tuple[TaskResults, Layout]]) -> Table:
    """Each task's main score. Where that is of segments, the baseline gets a row of tokens."""
    kinds = dict(_column(row) for task, _ in tasks for row in task.not_run)
    kinds |= dict(_column(system) for task, _ in tasks for system in task.scored)
    columns = sorted(map(Column._make, kinds.items()), key=lambda c: c.kind == "Baseline")
    rows = []
    for task, layout in tasks:
        fair = layout.token_headline
        for row in dict.fromkeys([layout.headline, fair or layout.headline]):
            cells = {missing.system: Cell(NOT_RUN) for missing in task.not_run}
            compared = [s for s in task.scored if not (s.is_baseline and fair and row != fair)]
            if row:
                cells |= {s.system: Cell(score_cell(s.result, row.key).text) for s in compared}
            label = f"{task.title}: {row.label}" if row else task.title
            rows.append((label, [cells.get(column.label, Cell(BLANK)) for column in columns]))
    return Table("At a glance", columns, rows, [])


def build_scores(task: TaskResults, layout: Layout, counts: TaskCounts) -> Table:
    """Without `counts`, only the intervals that a result holds are shown."""

    def cell(system: SystemResult | NotRun, key: str) -> Cell:
        if isinstance(system, NotRun):
            return Cell(NOT_RUN)
        return score_cell(system.result, key, counts.get(system.system))

    systems = sorted(task.systems, key=lambda system: system.is_baseline)
    rows = [
        (
            row.label,
            [cell(system, row.key) for system in systems]
            + [Cell(BLANK if figure is None else f"{figure:.2f}") for figure in row.published],
        )
        for row in layout.rows
    ]
    columns = [*map(_column, systems), *(Column(name, "Published") for name in layout.published)]
    notes = [*_describe_runs(task.scored), layout.note]
    return Table(task.title, columns, rows, list(filter(None, notes)))


def score_cell(result: Result, key: str, counts: Mapping[str, list[Counts]] | None = None) -> Cell:
    if (score := result.figure(key)) is None:
        return Cell(BLANK)
    text = f"{100 * score:.2f}"
    if isinstance(result, MeanResult):
        text += f" ± {100 * result.standard_deviations[key]:.2f}"
    return Cell(text, format_interval(score_interval(result, key, counts or {})).strip())


def _column(system: SystemResult | NotRun) -> Column:
    return Column(system.system, "Baseline" if system.is_baseline else "Measured")


def _describe_runs(systems: Sequence[SystemResult]) -> list[str]:
    described: dict[str, list[str]] = {}
    for system in systems:
        size = system.result.size
        parts = [(size and f"{size} size, ") + system.describe_extent()]
        if isinstance(system.first, CorpusResult):
            parts += [f"{a} read as {b or 'no entity'}" for a, b in system.first.labels.items()]
        if not system.has_items:
            parts.append("its items are not at hand, which tests and the errors need")
        described.setdefault("; ".join(parts), []).append(system.system)
    return [f"{', '.join(names)}: {text}." for text, names in described.items()]


def _differences(task: TaskResults, layout: Layout, counts: TaskCounts) -> Table:
    pairs = list(combinations([system for system in counts if counts[system]], 2))
    rows = []
    for row in layout.rows:
        found = [
            compare(counts[a][row.key], counts[b][row.key])
            if row.key in counts[a] and row.key in counts[b]
            else None
            for a, b in pairs
        ]
        if any(found):
            rows.append((row.label, list(map(_difference_cell, found))))
    is_by_name = any(isinstance(system.first, GenderResult) for system in task.scored)
    resampled = "names" if is_by_name else "sentences"
    note = (
        f"Points, with a 95% interval and a paired permutation test over the {resampled} that both "
        f"have. Bold marks p < {_SIGNIFICANT}, with no correction for the number of tests."
    )
    columns = [Column(f"{a} − {b}") for a, b in pairs]
    return Table(f"{task.title}: differences", columns, rows, [note])


def _difference_cell(found: Difference | None) -> Cell:
    if found is None:
        return Cell(BLANK)
    p = "p < 0.001" if found.p < 0.001 else f"p = {found.p:.3f}"
    detail = f"{format_interval(found.interval).strip()}, {p}"
    return Cell(f"{100 * found.value:+.2f}", detail, found.p < _SIGNIFICANT)

"""A task's tables, in a form that every writer takes."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from .layouts import NOT_RUN, Layout, describe_extent
from .probe_notes import format_interval
from .resampling import Counts, Difference, compare, find_interval
from .results import Record, Result, Task
from .units import count_units

BLANK = "–"
_SIGNIFICANT = 0.05


class Cell(NamedTuple):
    text: str
    detail: str = ""
    is_strong: bool = False


class Column(NamedTuple):
    label: str
    kind: str
    """Measured, Baseline or Published; or nothing, in a table that has just one kind."""

    @property
    def full_label(self) -> str:
        return f"Published {self.label}" if self.kind == "Published" else self.label


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[tuple[str, list[Cell]]]
    notes: list[str]


def build_tables(task: Task, layout: Layout) -> list[Table]:
    """The scores and, if any systems can be paired, their differences."""
    keys = [row.key for row in layout.rows]
    counts = {result.system: count_units(result, keys) for result in task.results}
    tables = [_scores(task, layout, counts), _differences(task, layout, counts)]
    return [table for table in tables if table.rows]


def build_overview(tasks: Sequence[tuple[Task, Layout]]) -> Table:
    """Each task's main score."""
    kinds = dict(_column(row) for task, _ in tasks for row in task.not_run)
    kinds |= dict(_column(result) for task, _ in tasks for result in task.results)
    columns = sorted(map(Column._make, kinds.items()), key=lambda c: c.kind == "Baseline")
    rows = []
    for task, layout in tasks:
        row = layout.headline(task.results)
        cells = {missing["system"]: Cell(NOT_RUN) for missing in task.not_run}
        for result in task.results if row else ():
            cells[result.system] = Cell(format_score(result, row.key if row else ""))
        label = f"{task.title}: {row.label}" if row else task.title
        rows.append((label, [cells.get(column.label, Cell(BLANK)) for column in columns]))
    return Table("At a glance", columns, rows, [])


def format_score(result: Result, key: str) -> str:
    if (score := result.record["scores"].get(key)) is None:
        return BLANK
    spread = result.record.get("standard_deviations", {}).get(key)
    return f"{100 * score:.2f}" + ("" if spread is None else f" ± {100 * spread:.2f}")


def format_published(figure: float | None) -> str:
    return BLANK if figure is None else f"{figure:.2f}"


def _scores(task: Task, layout: Layout, counts: dict[str, dict[str, list[Counts]]]) -> Table:
    def measured(result: Result, key: str) -> Cell:
        interval = result.record.get("intervals", {}).get(key)
        if "intervals" not in result.record and key in counts[result.system]:
            interval = find_interval(counts[result.system][key])
        return Cell(format_score(result, key), format_interval(interval).strip())

    sources: list[Result | Record] = [*task.results, *task.not_run]
    sources.sort(key=lambda source: _column(source).kind == "Baseline")
    rows = [
        (
            row.label,
            [measured(s, row.key) if isinstance(s, Result) else Cell(NOT_RUN) for s in sources]
            + [Cell(format_published(figure)) for figure in row.published],
        )
        for row in layout.rows
    ]
    columns = [*map(_column, sources), *(Column(name, "Published") for name in layout.published)]
    return Table(task.title, columns, rows, [*_describe_runs(task.results), layout.note])


def _column(source: Result | Record) -> Column:
    if isinstance(source, Result):
        return Column(source.system, "Baseline" if source.is_baseline else "Measured")
    return Column(source["system"], "Baseline" if source["system"] == "baseline" else "Measured")


def _describe_runs(results: Sequence[Result]) -> list[str]:
    systems: dict[str, list[str]] = {}
    for result in results:
        record = result.record
        size = f"{record['size']} size, " if "size" in record else ""
        parts = [size + describe_extent(result)]
        if renamed := result.runs[0].record.get("labels"):
            parts += [f"{old} read as {new or 'no entity'}" for old, new in renamed.items()]
        if not result.has_items:
            parts.append("its items are not at hand, which tests and the errors need")
        systems.setdefault("; ".join(parts), []).append(result.system)
    return [f"{', '.join(names)}: {text}." for text, names in systems.items()]


def _differences(task: Task, layout: Layout, counts: dict[str, dict[str, list[Counts]]]) -> Table:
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
    unit = "names" if any("by_name" in r.record for r in task.results) else "sentences"
    note = (
        f"Points, with a 95% interval and a paired permutation test over the {unit} that both "
        f"have. Bold marks p < {_SIGNIFICANT}, with no correction for the number of tests."
    )
    columns = [Column(f"{a} − {b}", "") for a, b in pairs]
    return Table(f"{task.title}: differences", columns, rows, [note])


def _difference_cell(found: Difference | None) -> Cell:
    if found is None:
        return Cell(BLANK)
    p = "p < 0.001" if found.p < 0.001 else f"p = {found.p:.3f}"
    detail = f"{format_interval(found.interval).strip()}, {p}"
    return Cell(f"{100 * found.value:+.2f}", detail, found.p < _SIGNIFICANT)

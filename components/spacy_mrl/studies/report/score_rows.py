"""Every score of a run as one long table, for a spreadsheet or a data frame."""

from collections.abc import Iterator

from ..results.folder import SystemResult, TaskResults
from ..results.kinds import MeanResult, ProbeResult
from ..results.resampling import find_interval
from .counts import read_counts
from .layouts import Layout

COLUMNS = ("task", "system", "kind", "size", "metric", "label", "score", "low", "high", "deviation")

ScoreRow = tuple[str | float | None, ...]


def list_score_rows(task: TaskResults, layout: Layout) -> Iterator[ScoreRow]:
    """In per cent. A system that was not run has one row, with no score."""
    labels = {row.key: row.label for row in layout.rows}
    for system in task.scored:
        yield from _measured(task.name, system, labels)
    for missing in task.not_run:
        yield task.name, missing.system, "not run", *[None] * 7
    for row in layout.rows:
        for name, figure in zip(layout.published, row.published, strict=True):
            if figure is not None:
                yield task.name, name, "published", None, row.key, row.label, figure, *[None] * 3


def _measured(task: str, system: SystemResult, labels: dict[str, str]) -> Iterator[ScoreRow]:
    result, counts = system.result, read_counts(system, list(labels))
    kind = "baseline" if system.is_baseline else "measured"
    for key in result.scores:
        if (score := result.figure(key)) is None:
            continue
        interval = find_interval(counts[key]) if key in counts else None
        interval = result.intervals.get(key) if isinstance(result, ProbeResult) else interval
        deviation = result.standard_deviations[key] if isinstance(result, MeanResult) else None
        figures = (score, *(interval or (None, None)), deviation)
        shares = (None if figure is None else round(100 * figure, 4) for figure in figures)
        yield task, system.system, kind, result.size, key, labels.get(key), *shares

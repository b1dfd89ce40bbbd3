"""Print results: our figures, the baseline's and the published ones."""

import textwrap
from collections.abc import Mapping

from wasabi import msg

from ..report.layouts import NOT_RUN, describe_extent, find_layout
from ..report.probe_notes import format_interval, probe_notes
from ..report.results import Result
from ..report.tables import format_published, format_score
from .metrics import metrics_path
from .steps import Step

_WIDTH = 96
_N_PUBLISHED = 3
"""The report has them all."""


def print_task_table(task: str, title: str, systems: Mapping[str, Step]) -> None:
    results = {
        name: Result.read(name, metrics_path(step.name)) if step.is_done else None
        for name, step in systems.items()
    }
    print_results(task, title, results)


def print_results(task: str, title: str, results: Mapping[str, Result | None]) -> None:
    """A column for each system, with None for one that was not run."""
    if not (done := list(filter(None, results.values()))):
        return
    layout, first = find_layout(task, done), done[0].record
    header = ["", *results, *(f"published {name}" for name in layout.published[:_N_PUBLISHED])]
    rows = [
        [
            row.label,
            *(_figure(result, row.key) if result else NOT_RUN for result in results.values()),
            *map(format_published, row.published[:_N_PUBLISHED]),
        ]
        for row in layout.rows
    ]
    print(
        f"\n{title} ({first['size'] + ': ' if 'size' in first else ''}{describe_extent(done[0])})"
    )
    aligns = ["l", *"r" * (len(header) - 1)]
    msg.table(rows, header=header, divider=True, aligns=aligns, max_col=_WIDTH)
    for note in probe_notes({r.system: r.record for r in done if "by_name" in r.record}):
        print(textwrap.fill(note, _WIDTH, subsequent_indent="  "))
    print(textwrap.fill(layout.note, _WIDTH), end="\n\n", flush=True)


def headline(task: str, step: Step) -> str:
    """A finished row's main figure, with its label."""
    result = Result.read("", metrics_path(step.name))
    row = find_layout(task, [result]).headline([result])
    return f"{row.label} {_figure(result, row.key)}" if row else ""


def _figure(result: Result, key: str) -> str:
    return format_score(result, key) + format_interval(result.record.get("intervals", {}).get(key))

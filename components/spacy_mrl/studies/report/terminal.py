"""Print tables: our figures, the baseline's and the published ones."""

import textwrap

from wasabi import msg

from ..results.folder import TaskResults
from .layouts import find_layout
from .probe_notes import probe_notes
from .tables import Table, build_scores

_WIDTH = 96
_N_PUBLISHED = 3
"""The report has them all."""


def print_table(table: Table, align: str = "r") -> None:
    header = ["", *(c.full_label.replace("Published ", "published ") for c in table.columns)]
    rows = [[label, *map(str, cells)] for label, cells in table.rows]
    if table.title:
        print(f"\n{table.title}")
    aligns = ["l", *align * len(table.columns)]
    msg.table(rows, header=header, divider=True, aligns=aligns, max_col=_WIDTH)
    for note in table.notes:
        print(textwrap.fill(note, _WIDTH, subsequent_indent="  "), flush=True)


def print_results(task: TaskResults) -> None:
    if not task.scored:
        return
    layout, first = find_layout(task), task.scored[0]
    rows = [row._replace(published=row.published[:_N_PUBLISHED]) for row in layout.rows]
    layout = layout._replace(published=layout.published[:_N_PUBLISHED], rows=rows)
    size = first.result.size
    title = f"{task.title} ({size and f'{size}: '}{first.describe_extent()})"
    notes = [*probe_notes(task), layout.note, ""]
    print_table(build_scores(task, layout, {})._replace(title=title, notes=notes))

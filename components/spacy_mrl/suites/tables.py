"""Print results: our figures, the baseline's and the published ones."""

import textwrap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from wasabi import msg

from .metrics import read_metrics
from .probe_notes import format_interval, probe_notes
from .settings import Settings
from .steps import Step

_WIDTH = 96
_HEADLINES = (
    "mset_pos_f",
    "morpheme_ents_f",
    "mset_seg_f",
    "ents_f",
    "cats_accuracy",
    "feminine_rate_all",
    "substituted_accuracy_all",
)
NOT_RUN = "not run"


def print_task_table(settings: Settings, task: str, systems: dict[str, Step]) -> None:
    records = {name: read_metrics(s.name) if s.is_done else None for name, s in systems.items()}
    print_table(task, settings.tasks[task]["title"], records)


def print_table(task: str, title: str, records: Mapping[str, dict[str, Any] | None]) -> None:
    """A column for each system, with None for one that was not run."""
    done = {name: record for name, record in records.items() if record}
    if not done:
        return
    first = next(iter(done.values()))
    layout = _own_layout(first) if first.get("own_templates") else _layout(task)
    header = ["", *records, *(f"published {name}" for name in layout["published"])]
    rows = []
    for label, key, *published in layout["rows"]:
        if not published and all(record["scores"].get(key) is None for record in done.values()):
            continue
        ours = [_figure(record, key) if record else NOT_RUN for record in records.values()]
        theirs = ["-" if figure is None else f"{figure:.2f}" for figure in published]
        rows.append([label, *ours, *theirs, *["-"] * (len(layout["published"]) - len(theirs))])
    print(f"\n{title} ({first['size'] + ': ' if 'size' in first else ''}{_extent(first)})")
    aligns = ["l", *"r" * (len(header) - 1)]
    msg.table(rows, header=header, divider=True, aligns=aligns, max_col=_WIDTH)
    notes = probe_notes({name: record for name, record in done.items() if "by_name" in record})
    for note in notes:
        print(textwrap.fill(note, _WIDTH, subsequent_indent="  "))
    print(textwrap.fill(layout["note"], _WIDTH), end="\n\n", flush=True)


def headline(task: str, step: Step) -> str:
    """A finished row's main figure, with its label."""
    record = read_metrics(step.name)
    scores = record["scores"]
    labels = {key: label for label, key, *_ in _layout(task)["rows"]}
    found = [key for key in _HEADLINES if key in labels and scores.get(key) is not None]
    return f"{labels[found[0]]} {_figure(record, found[0])}" if found else "-"


def _extent(record: dict[str, Any]) -> str:
    if "names" in record:
        return f"{record['names']} of {record['of_names']} women, and {record.get('men', 0)} men"
    if "outcomes" in record:
        counts = (f"{sum(found.values()):,} {name}" for name, found in record["outcomes"].items())
        return f"mentions: {', '.join(counts).replace('_men', ' of men')}"
    if "runs" in record:
        first = _extent(read_metrics(record["runs"][0]))
        return f"mean ± standard deviation of {len(record['runs'])} runs, the first {first}"
    training, test = record["training"], record["data"]["splits"]["test"]
    return (
        f"trained on {training['sentences']:,} of {training['of_sentences']:,} sentences, "
        f"scored on all {test['sentences']:,} test sentences"
    )


def _figure(record: dict[str, Any], key: str) -> str:
    if (score := record["scores"].get(key)) is None:
        return "-"
    spread = record.get("standard_deviations", {}).get(key)
    interval = format_interval(record.get("intervals", {}).get(key))
    return f"{100 * score:.2f}" + (interval if spread is None else f" ± {100 * spread:.2f}")


@cache
def _layout(task: str) -> dict[str, Any]:
    layouts = yaml.safe_load(Path(__file__).with_name("tables.yml").read_text("utf-8"))
    return layouts.get(task, layouts["other"])


def _own_layout(record: dict[str, Any]) -> dict[str, Any]:
    """For a user's own templates, whose groups the study doesn't have."""
    rows = [row[:2] for row in _layout("sr-gender")["rows"]]
    known = {key for _, key in rows}
    prefix = "feminine_rate_"
    own = [key for key in record["scores"] if key.startswith(prefix) and key not in known]
    note = "Brackets hold 95% intervals, from resampling names."
    return {
        "published": [],
        "rows": rows + [[k.removeprefix(prefix), k] for k in own],
        "note": note,
    }

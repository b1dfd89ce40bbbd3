"""Which rows a task's table has, and the published figures beside them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from .results import Record, Result

NOT_RUN = "not run"
_HEADLINES = (
    "mset_pos_f",
    "morpheme_ents_f",
    "mset_seg_f",
    "ents_f",
    "cats_accuracy",
    "feminine_rate_all",
    "substituted_accuracy_all",
)


class Row(NamedTuple):
    label: str
    key: str
    published: list[float | None]
    """In per cent, one for each of the layout's `published`."""


class Layout(NamedTuple):
    study: str
    published: list[str]
    rows: list[Row]
    note: str

    def headline(self, results: Sequence[Result]) -> Row | None:
        scored = {row.key: row for row in self.rows if _is_scored(row.key, results)}
        return next((scored[key] for key in _HEADLINES if key in scored), None)


def find_layout(task: str, results: Sequence[Result]) -> Layout:
    """Without the rows that have no figure."""
    layouts = _read_layouts()
    found = layouts[task if task in layouts else "other"]
    if own := next((r.record for r in results if r.record.get("own_templates")), None):
        found = _own_layout(own)
    blanks = [None] * len(found["published"])
    rows = [
        Row(label, key, [*published, *blanks][: len(blanks)])
        for label, key, *published in found["rows"]
        if published or _is_scored(key, results)
    ]
    return Layout(found["study"], found["published"], rows, found["note"])


def describe_extent(result: Result) -> str:
    record = result.runs[0].record
    if "names" in record:
        return f"{record['names']} of {record['of_names']} women, and {record.get('men', 0)} men"
    if "outcomes" in record:
        counts = (f"{sum(found.values()):,} {name}" for name, found in record["outcomes"].items())
        return f"mentions: {', '.join(counts).replace('_men', ' of men')}"
    extent = f"scored on all {record['data']['splits']['test']['sentences']:,} test sentences"
    if training := record.get("training"):
        sample = f"{training['sentences']:,} of {training['of_sentences']:,}"
        extent = f"trained on {sample} sentences, {extent}"
    if "runs" in result.record:
        return f"mean ± standard deviation of {len(result.runs)} runs, the first {extent}"
    return extent


def _is_scored(key: str, results: Sequence[Result]) -> bool:
    return any(result.record["scores"].get(key) is not None for result in results)


@cache
def _read_layouts() -> Record:
    return yaml.safe_load((Path(__file__).parent / "data" / "layouts.yml").read_text("utf-8"))


def _own_layout(record: Record) -> Record:
    """For a user's own templates, whose groups the study doesn't have."""
    rows = [row[:2] for row in _read_layouts()["sr-gender"]["rows"]]
    known = {key for _, key in rows}
    prefix = "feminine_rate_"
    own = [key for key in record["scores"] if key.startswith(prefix) and key not in known]
    return _read_layouts()["other"] | {
        "rows": rows + [[key.removeprefix(prefix), key] for key in own],
        "note": "Intervals are 95%, from resampling names.",
    }

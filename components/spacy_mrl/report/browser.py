"""The rows of a task's error browser.

A row has `system`, `kind`, the number of its `text`, the `start` and `end` to mark in that, and two
`sides`. A side is a list of chips, and a chip is a text followed by its labels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from ..formats.templates import MASK
from .results import Record, Task

_COMMONEST = 8

_Row = tuple[str, str, int, int, list[Any], list[Any]]


def list_rows(task: Task) -> Record | None:
    """A system with several runs shows its first."""
    runs = {result.system: result.runs[0] for result in task.results if result.has_items}
    if not runs:
        return None
    record = next(iter(runs.values())).record
    note = ""
    if "outcomes" in record:
        find, title, sides = _missed_names, "Missed names", ["Name", "Found"]
    elif "by_name" in record:
        find, title, sides = _fillers, "Fillers for each template", ["Women", "Men"]
        note = "The commonest, each with the share of names for which it is among the top five."
    else:
        find, title, sides = _errors, "Errors", ["Gold", "Predicted"]
    texts: dict[str, int] = {}
    rows = [
        [system, kind, texts.setdefault(text, len(texts)), *rest]
        for system, run in runs.items()
        for kind, text, *rest in find(run.items())
    ]
    return {"title": title, "note": note, "sides": sides, "texts": list(texts), "rows": rows}


def _errors(items: Iterable[Record]) -> Iterator[_Row]:
    for item in items:
        for e in item["errors"]:
            yield e["kind"], item["text"], e["start"], e["end"], e["gold"], e["predicted"]


def _missed_names(items: Iterable[Record]) -> Iterator[_Row]:
    for item in items:
        if item["outcome"] != "right":
            kind = f"{item['set']}: {item['outcome'].replace('_', ' ')}"
            name = [item["name"], *filter(None, [item["type"], item["case"]])]
            yield kind, item["text"], item["start"], item["end"], [name], item["entities"]


def _fillers(items: Iterable[Record]) -> Iterator[_Row]:
    """Every name has the same templates in the same order. The first name's are shown."""
    examples: dict[int, Record] = {}
    counts: dict[tuple[int, str], Counter[Any]] = defaultdict(Counter)
    n_names: Counter[str] = Counter()
    for (_, gender), own in groupby(items, lambda item: (item["name"], item["gender"])):
        n_names[gender] += 1
        for i, item in enumerate(item for item in own if "fillers" in item):
            examples.setdefault(i, item)
            counts[i, gender].update((f["text"], f["gender"]) for f in item["fillers"])
    for i, item in examples.items():
        at = item["text"].find(MASK)
        women, men = (_commonest(counts[i, gender], n_names[gender]) for gender in ("Fem", "Masc"))
        kind = f"{item['context']}: {item['group']}"
        yield kind, item["text"], at, at + len(MASK), women, men


def _commonest(counts: Counter[Any], n_names: int) -> list[list[str]]:
    """With the share of names for which each is among the top fillers."""
    return [
        [text, *filter(None, [gender]), f"{count / n_names:.0%}"]
        for (text, gender), count in counts.most_common(_COMMONEST)
    ]

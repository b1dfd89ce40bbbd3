"""Break a result's scores down by what its tests resample: sentences, or a probe's names."""

from collections.abc import Sequence

import numpy

from ..probes.gender.analysis import tally_gender
from ..probes.ner.analysis import tally_ner
from .resampling import Counts
from .results import Record, Result, Run

# An accuracy is the F1 of answers of which each wrong one is also a miss.
_ACCURACIES = {"cats_accuracy": "cats", "pos_acc": "pos", "tag_acc": "tag"}


def count_units(result: Result, keys: Sequence[str]) -> dict[str, list[Counts]]:
    """For each key that the result scores, a run's counts at a time. It needs the items."""
    if not result.has_items:
        return {}
    scored = [key for key in keys if result.record["scores"].get(key) is not None]
    count = _count_names if "by_name" in result.record else _count_sentences
    runs = [count(run, scored) for run in result.runs]
    return {key: [run[key] for run in runs] for key in scored}


def _count_sentences(run: Run, keys: Sequence[str]) -> dict[str, Counts]:
    items = list(run.items())
    units = tuple(enumerate(item["text"] for item in items))
    found = {}
    for key in keys:
        stems, measure = _stems(key, items)
        values = [[item["counts"].get(stem, (0, 0, 0)) for stem in stems] for item in items]
        found[key] = Counts(units, numpy.array(values, float), measure)
    return found


def _stems(key: str, items: Sequence[Record]) -> tuple[list[str], str]:
    if key in _ACCURACIES:
        return [_ACCURACIES[key]], "f"
    if key == "cats_macro_f":
        return sorted({s for item in items for s in item["counts"] if s.startswith("cats/")}), "f"
    stem, _, measure = key.rpartition("_")
    return [stem], measure


def _count_names(run: Run, keys: Sequence[str]) -> dict[str, Counts]:
    if "outcomes" in run.record:
        tallies, _ = tally_ner(run.items())
    else:
        tallies, _ = tally_gender(run.items(), serbian=run.record.get("language", "sr") == "sr")
    found = {}
    for key in keys:
        # A name that two systems met in different numbers of items is not the same unit.
        names = tallies.by_name(key)
        values = [[[n.hits, n.total - n.hits, n.total - n.hits]] for n in names]
        found[key] = Counts(tuple((n.name, n.total) for n in names), numpy.array(values, float))
    return found

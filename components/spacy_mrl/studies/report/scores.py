"""A system's scores, with intervals from what its tests resample: sentences, or names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy

from ..probes.gender.analysis import tally_gender
from ..probes.morphology.analysis import tally_morphology
from ..probes.ner.analysis import tally_ner
from ..results.folder import Run, SystemResult, TaskResults
from ..results.items import SentenceItem
from ..results.kinds import (
    GenderResult,
    MeanResult,
    MorphologyResult,
    NerResult,
    ProbeResult,
    Result,
)
from ..results.records import Interval
from ..results.resampling import Counts, find_interval
from .layouts import Layout

COLUMNS = ("task", "system", "kind", "size", "metric", "label", "score", "low", "high", "deviation")
# An accuracy is the F1 of answers of which each wrong one is also a miss.
_ACCURACIES = {"cats_accuracy": "cats", "pos_acc": "pos", "tag_acc": "tag"}

TaskCounts = Mapping[str, Mapping[str, list[Counts]]]
"""By system and score."""


def read_counts(system: SystemResult, keys: Sequence[str]) -> dict[str, list[Counts]]:
    """For each key that the system's items have counts for, those of each run."""
    scored = [key for key in keys if system.result.figure(key) is not None]
    runs = [_count_run(run, scored) for run in system.runs] if system.has_items else [{}]
    return {key: [run[key] for run in runs] for key in scored if all(key in run for run in runs)}


def _count_run(run: Run, keys: Sequence[str]) -> dict[str, Counts]:
    match run.result:
        case NerResult():
            tallies, _ = tally_ner(run.items())
        case MorphologyResult():
            tallies = tally_morphology(run.items())
        case GenderResult(language=language):
            tallies, _ = tally_gender(run.items(), language)
        case _:
            return _count_sentences(list(run.items()), keys)
    return {key: Counts.of_names(tallies.by_unit(key)) for key in keys}


def _count_sentences(items: Sequence[SentenceItem], keys: Sequence[str]) -> dict[str, Counts]:
    sentences = tuple(enumerate(item.text for item in items))
    counted = {stem for item in items for stem in item.counts}
    found = {}
    for key in keys:
        stem, _, measure = (f"{_ACCURACIES[key]}_f" if key in _ACCURACIES else key).rpartition("_")
        classes = {s for s in counted if s.startswith("cats/")} if stem == "cats_macro" else {stem}
        if measure in ("p", "r", "f") and classes & counted:
            values = [[item.counts.get(s, [0] * 3) for s in sorted(classes)] for item in items]
            found[key] = Counts(sentences, numpy.array(values, float), measure)
    return found


def score_interval(result: Result, key: str, counts: Mapping[str, list[Counts]]) -> Interval:
    """A probe's result holds its own."""
    if isinstance(result, ProbeResult):
        return result.intervals.get(key)
    return find_interval(counts[key]) if key in counts else None


def list_score_rows(task: TaskResults, layout: Layout, counts: TaskCounts) -> Iterator[list[Any]]:
    """Of one long table, in per cent. A system that was not run has one row, with no score."""
    labels = {row.key: row.label for row in layout.rows}
    for system in task.scored:
        result, kind = system.result, "baseline" if system.is_baseline else "measured"
        for key in (key for key in result.scores if result.figure(key) is not None):
            interval = score_interval(result, key, counts[system.system]) or (None, None)
            deviation = result.standard_deviations[key] if isinstance(result, MeanResult) else None
            figures = (result.figure(key), *interval, deviation)
            shares = (None if figure is None else round(100 * figure, 4) for figure in figures)
            yield [task.name, system.system, kind, result.size, key, labels.get(key), *shares]
    for missing in task.not_run:
        yield [task.name, missing.system, "not run", *[None] * 7]
    for row in layout.rows:
        for name, figure in zip(layout.published, row.published, strict=True):
            if figure is not None:
                yield [task.name, name, "published", None, row.key, row.label, figure, *[None] * 3]

"""Break a result's scores down by what its tests resample: sentences, or a probe's names."""

from collections.abc import Sequence

import numpy

from ..probes.gender.analysis import tally_gender
from ..probes.ner.analysis import tally_ner
from ..results.folder import Run, SystemResult
from ..results.items import SentenceItem
from ..results.kinds import GenderResult, NerResult
from ..results.resampling import Counts

# An accuracy is the F1 of answers of which each wrong one is also a miss.
_ACCURACIES = {"cats_accuracy": "cats", "pos_acc": "pos", "tag_acc": "tag"}


def read_counts(system: SystemResult, keys: Sequence[str]) -> dict[str, list[Counts]]:
    """For each key that the system's items have counts for, those of each run."""
    scored = [key for key in keys if system.result.figure(key) is not None]
    runs = [_count_run(run, scored) for run in system.runs] if system.has_items else [{}]
    return {key: [run[key] for run in runs] for key in scored if all(key in run for run in runs)}


def _count_run(run: Run, keys: Sequence[str]) -> dict[str, Counts]:
    match run.result:
        case NerResult():
            tallies, _ = tally_ner(run.items())
        case GenderResult(language=language):
            tallies, _ = tally_gender(run.items(), language)
        case _:
            return _count_sentences(list(run.items()), keys)
    return {key: Counts.of_names(tallies.by_name(key)) for key in keys}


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

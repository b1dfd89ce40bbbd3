"""How the training data tags the words of its names: what a network with no encoder can't know."""

from collections.abc import Sequence
from typing import Any

import numpy

from ...characters import fold_case
from ...doc.biose import tag_labels, tag_set
from ..gazetteer import MAX_AFFIX, MIN_STEM, count_tags, number_tag_parts
from ..word_table import WordTable

_N_KEYS = 2 + MAX_AFFIX


class NameTable:
    """A gazetteer of the words that are ever in an entity, which keeps it small and quick."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._counts = WordTable(spec["table"])
        self._tags = {tag: i for i, tag in enumerate(tag_set(spec["labels"]))}
        parts = number_tag_parts(spec["labels"])
        marks = [[part in (tag[0], tag[1:]) for part in parts] for tag in self._tags]
        self._parts = numpy.array(marks, dtype=numpy.float32)

    @staticmethod
    def learn(forms: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
        counts = count_tags(map(_list_keys, forms), tags)
        return {
            "labels": tag_labels(tags),
            "counts": {key: found for key, found in counts.items() if found.keys() - {"O"}},
        }

    @staticmethod
    def pack(spec: dict[str, Any]) -> dict[str, Any]:
        number = tag_set(spec["labels"]).index
        rows = ((key, number(t), n) for key, own in spec["counts"].items() for t, n in own.items())
        return {"labels": spec["labels"], "table": WordTable.pack(rows, 2)}

    def describe(self, forms: Sequence[str], gold: Sequence[str] = ()) -> numpy.ndarray:
        """For each form, and for its longest stem that is ever in a name: the share of each place
        and label, how often it was seen, and how many letters were cut.

        Each `gold` tag is left out of the counts, so a name of one article looks new.
        """
        keys = [key for form in forms for key in [*_list_keys(form), "", "", ""][:_N_KEYS]]
        owners, rows = self._counts.find(keys)
        tags, times = rows.T
        if gold:
            own = numpy.array([self._tags.get(tag, -1) for tag in gold])
            times = times - (tags == own[owners // _N_KEYS])
        is_name = numpy.bincount(owners, times * (tags > 0), len(keys)).reshape(-1, _N_KEYS) > 0
        n_cut = numpy.column_stack([numpy.zeros(len(forms), int), is_name[:, 1:].argmax(axis=1)])
        chosen = n_cut + [0, 1] + _N_KEYS * numpy.arange(len(forms))[:, None]
        counts = numpy.zeros((len(keys), len(self._tags)), dtype=numpy.float32)
        counts[owners, tags] = times
        counts = counts[chosen] * is_name.ravel()[chosen, None]
        totals = counts.sum(axis=2, keepdims=True)
        columns = counts @ self._parts / (totals + 0.3), numpy.log1p(totals) / 3
        return numpy.dstack([*columns, n_cut / MAX_AFFIX]).reshape(len(forms), -1)


def _list_keys(form: str) -> list[str]:
    """It as it is, and then in lower case, less a longer and longer ending."""
    folded = f">{fold_case(form)}"
    shortest = max(len(form) - MAX_AFFIX, min(len(form), MIN_STEM))
    return [f"={form}", *[folded[: size + 1] for size in range(len(form), shortest - 1, -1)]]

"""What a dictionary says of a word's form: evidence for a network, and candidate lemmas."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy

from ...characters import fold_case
from ...doc.morpheme import Entry
from ..word_table import WordTable

_MAX_LABELS = 256
_MIN_FORMS_A_LABEL = 3


class Lexicon:
    """Forms are looked up in lower case."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.labels: list[str] = spec["labels"]
        self._entries = WordTable(spec["entries"])
        self._lemmas: list[str] = spec["lemmas"].split("\n")
        self._marks = numpy.unpackbits(spec["label_sets"], axis=1, count=len(self.labels))
        self._label_sets: dict[int, frozenset[str]] = {}

    @staticmethod
    def learn(entries: Iterable[Entry], forms: Collection[str]) -> dict[str, Any]:
        """It keeps the labels that most of these training forms have: no other could be learnt."""
        listed = dict.fromkeys((fold_case(e.form), e.lemma, e.labels) for e in entries)
        met = set(map(fold_case, forms))
        counts = Counter(label for form, _, labels in listed if form in met for label in labels)
        labels = [label for label, n in counts.most_common(_MAX_LABELS) if n >= _MIN_FORMS_A_LABEL]
        lemmas = _number(["", *sorted({lemma for _, lemma, _ in listed})])
        kept = {own: frozenset(own).intersection(labels) for own in {e[2]: 0 for e in listed}}
        sets = _number(kept.values())
        marks = numpy.array([[label in own for label in labels] for own in sets], dtype=bool)
        rows = dict.fromkeys((form, lemmas[lemma], sets[kept[own]]) for form, lemma, own in listed)
        return {
            "labels": labels,
            "entries": WordTable.pack(rows, 2),
            "lemmas": "\n".join(lemmas),
            "label_sets": numpy.packbits(marks.reshape(len(sets), len(labels)), axis=1),
        }

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(self._lemmas)

    def describe(self, forms: Sequence[str] | numpy.ndarray) -> numpy.ndarray:
        """For each form, whether it is listed, and whether any of its readings has each label."""
        owners, rows = self._entries.find(forms)
        marks = numpy.zeros((len(forms), 1 + len(self.labels)), dtype=numpy.uint8)
        listed, firsts = numpy.unique(owners, return_index=True)
        marks[listed, 0] = 1
        marks[listed, 1:] = numpy.maximum.reduceat(self._marks[rows[:, 1]], firsts)
        return marks

    def list_readings(self, forms: Sequence[str]) -> Iterator[list[tuple[str, frozenset[str]]]]:
        """Each form's lemmas, with their labels."""
        for rows in self._entries.group(forms):
            yield [(self._lemmas[lemma], self._name_labels(own)) for lemma, own in rows if lemma]

    def _name_labels(self, number: int) -> frozenset[str]:
        if number not in self._label_sets:
            self._label_sets[number] = frozenset(compress(self.labels, self._marks[number]))
        return self._label_sets[number]


def _number(values: Iterable[Any]) -> dict[Any, int]:
    return {value: i for i, value in enumerate(dict.fromkeys(values))}

"""What a dictionary says of a word's form: evidence for a network, and candidate lemmas."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy
from spacy.strings import hash_string  # type: ignore[attr-defined]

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
        # The lemmas stay one text: as a string each, they would take ten times the memory.
        self._lemmas: str = spec["lemmas"] + "\n"
        letters = numpy.frombuffer(f"\n{self._lemmas}".encode("utf-32-le"), "<u4")
        self._starts = array("l", numpy.flatnonzero(letters == ord("\n")).tolist())
        self._marks: numpy.ndarray = spec["label_sets"]
        """A row of bits for each set of labels."""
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
    def _lemma_hashes(self) -> "array[int]":
        hashes = numpy.fromiter(map(hash_string, self._lemmas.split("\n")), numpy.uint64)
        return array("Q", numpy.sort(hashes).tobytes())

    def has_lemma(self, lemma: str) -> bool:
        place = bisect_left(self._lemma_hashes, own := hash_string(lemma))
        return self._lemma_hashes[place : place + 1].count(own) > 0

    def describe(self, forms: Sequence[str] | numpy.ndarray) -> numpy.ndarray:
        """For each form, whether it is listed, and whether any of its readings has each label."""
        owners, rows = self._entries.find(forms)
        bits = numpy.zeros((len(forms), 1 + self._marks.shape[1]), dtype=numpy.uint8)
        bits[owners, 0] = 1
        bits[owners, 1:] = self._marks[rows[:, 1]]
        shared = numpy.flatnonzero(owners[1:] == owners[:-1])  # their bits were written over
        numpy.bitwise_or.at(bits[:, 1:], owners[shared], self._marks[rows[shared, 1]])
        return numpy.unpackbits(bits, axis=1)[:, 7 : 8 + len(self.labels)]

    def list_readings(self, forms: Sequence[str]) -> Iterator[list[tuple[str, frozenset[str]]]]:
        """Each form's lemmas, with their labels."""
        for rows in self._entries.group(forms):
            yield [(self._get_lemma(lemma), self._name_labels(own)) for lemma, own in rows if lemma]

    def _get_lemma(self, number: int) -> str:
        return self._lemmas[self._starts[number] : self._starts[number + 1] - 1]

    def _name_labels(self, number: int) -> frozenset[str]:
        if number not in self._label_sets:
            self._label_sets[number] = frozenset(
                compress(self.labels, numpy.unpackbits(self._marks[number]))
            )
        return self._label_sets[number]


def _number(values: Iterable[Any]) -> dict[Any, int]:
    return {value: i for i, value in enumerate(dict.fromkeys(values))}

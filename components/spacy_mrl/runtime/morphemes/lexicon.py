"""The rewrites that a treebank has for each word, and the counts that they add to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from operator import getitem, sub
from typing import Any, NamedTuple

import numpy

from ...characters import fold_case
from ..arrays import number_distinct
from .edit_scripts import Forms

Rewrites = Mapping[Forms, tuple[int, Any]]
"""A word's candidates, each with the place of its stem and with the rule that gives it."""
NOTHING = Counter[Hashable]()
"""What is left out of the counts in prediction."""


class Counted(NamedTuple):
    """The lexicon's evidence for some rewrites."""

    forms: list[str]
    """Their distinct stems, in lower case."""
    stems: list[str]
    """The same, without the underscores that mark a clitic."""
    rows: numpy.ndarray
    """The place among those of each rewrite's stem."""
    counts: numpy.ndarray
    """A row a rewrite: the counts of the word, the rewrite, its stem and the stem's two bigrams."""

    @property
    def lengths(self) -> numpy.ndarray:
        """Those of the stems, as a column."""
        return numpy.array(list(map(len, self.stems)))[self.rows, None]


class Lexicon:
    def __init__(self, entries: Iterable[Sequence[Any]]) -> None:
        """An entry is a word, its forms and how often the treebank has them together.

        The counts are those of `word_evidence`, with a table for each kind.
        """
        self._rewrites: dict[str, tuple[Forms, ...]] = {}
        self._words: dict[str, int] = defaultdict(int)
        self._pairs: dict[tuple[str, Forms], int] = defaultdict(int)
        self._bigrams: dict[tuple[str, str], int] = defaultdict(int)
        self.forms: dict[str, int] = defaultdict(int)
        for word, listed, count in entries:
            forms = tuple(listed)
            self._rewrites[word] = (*self._rewrites.get(word, ()), forms)
            lower, folded, previous = fold_case(word), fold_forms(forms), ""
            self._words[lower] += count
            self._pairs[lower, folded] += count
            for form in folded:
                self.forms[form.strip("_")] += count
                self._bigrams[previous, form] += count
                previous = form
            self._bigrams[previous, ""] += count

    def count_pair(self, word: str, forms: Forms) -> int:
        return self._pairs.get((fold_case(word), fold_forms(forms)), 0)

    def rewrites(self, word: str) -> list[Forms]:
        """Those of the word as it is written, then in lower case."""
        return [*self._rewrites.get(word, ()), *self._rewrites.get(fold_case(word), ())]

    def count(
        self, words: Sequence[str], found: Sequence[Rewrites], own: Sequence[Counter[Hashable]]
    ) -> Counted:
        """For the rewrites of these words, end to end. Each word's `own` counts are left out."""
        words, sizes = list(map(fold_case, words)), list(map(len, found))
        rewrites = list(chain.from_iterable(found))
        places = [place for of_word in found for place, _ in of_word.values()]
        written, rows = number_distinct(list(map(getitem, rewrites, places)))
        forms = list(map(fold_case, written))
        stems = [form.strip("_") for form in forms]
        counts = numpy.zeros((len(rows), 5), dtype=int)
        of_words = (
            self._words.get(w, 0) - o.get(("word", w), 0) for w, o in zip(words, own, strict=True)
        )
        counts[:, 0] = numpy.repeat(list(of_words), sizes)
        # Most candidates' stems are not words, and then none of the other counts is above 0.
        known = numpy.flatnonzero(numpy.array(list(map(self.forms.__contains__, stems)))[rows])
        owners = numpy.arange(len(words)).repeat(sizes)[known]
        table: list[int] = []
        for row, i in zip(known.tolist(), owners.tolist(), strict=True):
            pair = words[i], fold_forms(rewrites[row])
            previous, form, following = ("", *pair[1], "")[places[row] : places[row] + 3]
            before, after, stem = (previous, form), (form, following), form.strip("_")
            table += self._pairs.get(pair, 0), self.forms.get(stem, 0)
            table += self._bigrams.get(before, 0), self._bigrams.get(after, 0)
            if own[i]:
                keys = ("pair", *pair), ("form", stem), ("bigram", *before), ("bigram", *after)
                table[-4:] = map(sub, table[-4:], map(own[i].__getitem__, keys))
        counts[known, 1:] = numpy.reshape(table, (-1, 4))
        return Counted(forms, stems, rows, counts)


def fold_forms(forms: Forms) -> Forms:
    joined = "".join(forms)
    return forms if joined.lower() == joined else tuple(map(fold_case, forms))


def word_evidence(word: str, forms: Forms) -> Iterator[Hashable]:
    """The counts that one occurrence of a rewrite adds to."""
    folded = fold_forms(forms)
    yield "word", fold_case(word)
    yield "pair", fold_case(word), folded
    yield from (("form", form.strip("_")) for form in folded)
    yield from (("bigram", *neighbours) for neighbours in pairwise(("", *folded, "")))


def describe_counts(
    counts: numpy.ndarray, lengths: numpy.ndarray, *, scale: float, n_lengths: int
) -> numpy.ndarray:
    """A row of features a candidate, from what `Lexicon.count` gives and the length of its stem."""
    columns = [
        numpy.log1p(counts) / scale,
        counts > 0,
        counts[:, 1:2] / (counts[:, :1] + 0.5),
        lengths <= numpy.arange(1, n_lengths + 1),
    ]
    return numpy.hstack(columns).astype(numpy.float16)

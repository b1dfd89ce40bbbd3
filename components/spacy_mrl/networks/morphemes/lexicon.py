"""The rewrites that a treebank has for each word, and the counts that they add to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy

from ...characters import fold_case
from .edit_scripts import Forms

Evidence = Callable[[str, Forms], Iterable[Hashable]]


class Lexicon:
    def __init__(self, entries: Iterable[Sequence[Any]], evidence: Evidence) -> None:
        """An entry is a word, its forms and how often the treebank has them together."""
        self._rewrites: dict[str, list[Forms]] = defaultdict(list)
        self.counts: Counter[Hashable] = Counter()
        for word, forms, count in entries:
            self._rewrites[word].append(tuple(forms))
            for key in evidence(word, tuple(forms)):
                self.counts[key] += count

    def rewrites(self, word: str) -> list[Forms]:
        """Those of the word as it is written, then in lower case."""
        return [*self._rewrites.get(word, ()), *self._rewrites.get(fold_case(word), ())]

    def count(self, word: str, forms: Forms, stem: int, own: Mapping[Hashable, int]) -> list[int]:
        """The counts of the word, the rewrite, its stem and the stem's two bigrams, less `own`.

        The word and the forms are in lower case.
        """
        count, form = self.counts.get, forms[stem]
        of_word, of_stem = ("word", word), ("form", form.strip("_"))
        if not count(of_stem):  # as most candidates' stems are not words
            return [count(of_word, 0) - own.get(of_word, 0), 0, 0, 0, 0]
        previous, _, following = ("", *forms, "")[stem : stem + 3]
        bigrams = ("bigram", previous, form), ("bigram", form, following)
        keys = of_word, ("pair", word, forms), of_stem, *bigrams
        return [count(key, 0) - own.get(key, 0) for key in keys]


def fold_forms(forms: Forms) -> Forms:
    joined = "".join(forms)
    return forms if joined.lower() == joined else tuple(map(fold_case, forms))


def pair_key(word: str, forms: Forms) -> Hashable:
    return "pair", fold_case(word), fold_forms(forms)


def word_evidence(word: str, forms: Forms) -> Iterator[Hashable]:
    """The counts that one occurrence of a rewrite adds to."""
    folded = fold_forms(forms)
    yield "word", fold_case(word)
    yield pair_key(word, forms)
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

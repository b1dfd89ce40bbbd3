"""The rewrites that a treebank has for each word, and the counts that they add to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from operator import getitem
from typing import Any, NamedTuple

import numpy

from ...characters import fold_case
from ..arrays import number_distinct
from ..word_table import Packed, WordTable, hash_words
from .edit_scripts import Forms

Rewrites = Mapping[Forms, tuple[int, Any]]
"""A word's candidates, each with the place of its stem and with the rule that gives it."""
NOTHING = Counter[Hashable]()
"""What is left out of the counts in prediction."""
_KINDS_OF_COUNT = ("pair", "form", "bigram", "bigram")


class Counted(NamedTuple):
    """The treebank's evidence for some rewrites."""

    stems: list[str]
    """Their distinct stems, in lower case and without the underscores that mark a clitic."""
    hashes: numpy.ndarray
    tagged_forms: numpy.ndarray
    """The hashes of the stems as the treebank tags them, with underscores if it has no other."""
    rows: numpy.ndarray
    """The place among those of each rewrite's stem."""
    counts: numpy.ndarray
    """A row a rewrite: the counts of the word, the rewrite, its stem and the stem's two bigrams."""

    @property
    def lengths(self) -> numpy.ndarray:
        """Those of the stems, as a column."""
        return numpy.array(list(map(len, self.stems)))[self.rows, None]


class Remembered:
    def __init__(self, entries: Iterable[Sequence[Any]]) -> None:
        """An entry opens with a word and its forms."""
        self._rewrites: dict[str, tuple[Forms, ...]] = {}
        for word, forms, *_ in entries:
            self._rewrites[word] = (*self._rewrites.get(word, ()), tuple(forms))

    def get(self, word: str) -> tuple[Forms, ...]:
        """Those of the word as it is written, then in lower case."""
        return self._rewrites.get(word, ()) + self._rewrites.get(fold_case(word), ())


class RewriteCounts:
    """Those of `word_evidence`, with a table for each kind."""

    def __init__(self, packed: dict[str, Packed]) -> None:
        self._words, self._pairs, self._forms, self._bigrams = (
            WordTable(packed[kind]) for kind in ("word", "pair", "form", "bigram")
        )

    @staticmethod
    def pack(entries: Sequence[Sequence[Any]]) -> dict[str, Packed]:
        """An entry is a word, its forms and how often the treebank has them together."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word, forms, count in entries:
            for kind, key in word_evidence(word, tuple(forms)):
                counts[kind][key] += count
        written = {fold_case(form) for _, forms, _ in entries for form in forms}
        stems = ((stem, count, stem in written) for stem, count in counts["form"].items())
        packed = {kind: WordTable.pack(counts[kind].items()) for kind in ("word", "pair", "bigram")}
        return packed | {"form": WordTable.pack(stems, 2)}

    def count_pairs(self, words: Sequence[str], rewrites: Sequence[Forms]) -> numpy.ndarray:
        return self._pairs.get(list(map(_name_pair, words, rewrites)))[:, 0]

    def count(
        self, words: Sequence[str], found: Sequence[Rewrites], own: Sequence[Counter[Hashable]]
    ) -> Counted:
        """For the rewrites of these words, end to end. Each word's `own` counts are left out."""
        words, rewrites = list(map(fold_case, words)), list(chain.from_iterable(found))
        owners = numpy.arange(len(words)).repeat(list(map(len, found)))
        places = [place for of_word in found for place, _ in of_word.values()]
        written, rows = number_distinct(list(map(getitem, rewrites, places)))
        forms = list(map(fold_case, written))
        stems = [form.strip("_") for form in forms]
        of_stems, is_written = self._forms.get(hashes := hash_words(stems)).T
        tagged = hashes if forms == stems else numpy.where(is_written, hashes, hash_words(forms))
        counts = numpy.zeros((len(rows), 5), dtype=int)
        counts[:, 0], counts[:, 2] = self._words.get(words)[owners, 0], of_stems[rows]
        # Most candidates' stems are not words, and then none of the other counts is above 0.
        known, pairs, bigrams = numpy.flatnonzero(counts[:, 2]).tolist(), [], list[str]()
        for row, i in zip(known, owners[known].tolist(), strict=True):
            folded = fold_forms(rewrites[row])
            previous, form, following = ("", *folded, "")[places[row] : places[row] + 3]
            pairs.append("\t".join((words[i], *folded)))
            bigrams += f"{previous}\t{form}", f"{form}\t{following}"
        counts[known, 1] = self._pairs.get(pairs)[:, 0]
        counts[known, 3:] = self._bigrams.get(bigrams).reshape(-1, 2)
        if any(own):
            of_words = [left["word", word] for word, left in zip(words, own, strict=True)]
            counts[:, 0] -= numpy.array(of_words)[owners]
            keys = zip(
                pairs, [stems[i] for i in rows[known]], bigrams[::2], bigrams[1::2], strict=True
            )
            counts[known, 1:] -= numpy.array(
                [
                    [own[i][key] for key in zip(_KINDS_OF_COUNT, row, strict=True)]
                    for i, row in zip(owners[known].tolist(), keys, strict=True)
                ],
                dtype=int,
            ).reshape(-1, 4)
        return Counted(stems, hashes, tagged, rows, counts)


def _name_pair(word: str, forms: Forms) -> str:
    return fold_case("\t".join((word, *forms)))


def fold_forms(forms: Forms) -> Forms:
    joined = "".join(forms)
    return forms if joined.lower() == joined else tuple(map(fold_case, forms))


def word_evidence(word: str, forms: Forms) -> Iterator[tuple[str, str]]:
    """The counts that one occurrence of a rewrite adds to."""
    folded = fold_forms(forms)
    yield "word", fold_case(word)
    yield "pair", _name_pair(word, forms)
    yield from (("form", form.strip("_")) for form in folded)
    yield from (("bigram", "\t".join(neighbours)) for neighbours in pairwise(("", *folded, "")))


def describe_counts(
    counts: numpy.ndarray, lengths: numpy.ndarray, *, scale: float, n_lengths: int
) -> numpy.ndarray:
    """A row of features a candidate, from its counts and the length of its stem."""
    columns = [
        numpy.log1p(counts) / scale,
        counts > 0,
        counts[:, 1:2] / (counts[:, :1] + 0.5),
        lengths <= numpy.arange(1, n_lengths + 1),
    ]
    return numpy.hstack(columns).astype(numpy.float16)

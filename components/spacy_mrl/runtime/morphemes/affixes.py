"""The candidate splits of a word, with what is known of the stem that each leaves."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy

from ...characters import fold_case
from ...word_caches import Recent
from ..arrays import cut_up
from ..word_table import hash_words
from .affix_rules import AffixRules, Found, Parts, list_prefixes
from .counts import NOTHING, Remembered, RewriteCounts, describe_counts
from .edit_scripts import Forms
from .lexicon import Lexicon
from .stems import N_EDGES, Relatives, find_buckets, list_relatives, split_evidence
from .word_list import N_WORD_LIST_FEATURES, WordList

_Key = tuple[str, Forms, int]
"""In training: a word, its gold split, and how many of its occurrences to leave out."""

_N_FEATURES = 23
_MAX_RARE_COUNT = 5
_REMEMBERED = 0
"""The parts of a split that the treebank has for this very word, but no script gives."""


Splits = tuple[tuple[Forms, ...], bytes]
"""A word's candidate splits, with the gold one first if it was given, and an `AffixTable.row` for
each. The garbage collector soon forgets a plain tuple, as it never would a named one."""


class AffixTable:
    def __init__(self, spec: dict[str, Any], lexicon: Lexicon | None = None) -> None:
        self._rules, self._remembered = AffixRules(spec), Remembered(spec["remembered"])
        self._counts, self._relatives = RewriteCounts(spec["counts"]), Relatives(spec["relatives"])
        self.word_list = WordList(spec["word_levels"]) if "word_levels" in spec else None
        self._lexicon = lexicon
        self.n_parts = self._rules.n_parts
        self.n_features = _N_FEATURES + 2 * N_WORD_LIST_FEATURES * bool(self.word_list)
        self.n_features += 1 + len(lexicon.labels) if lexicon else 0
        self.row = numpy.dtype(
            [
                ("stem", numpy.int64),  # its hash, if the treebank has it
                ("parts", numpy.int32, 3),
                ("letters", numpy.int16, N_EDGES),
                ("features", numpy.float16, self.n_features),
            ]
        )
        self._recent: Recent[Any, Splits] = Recent()

    @staticmethod
    def pack(spec: dict[str, Any]) -> dict[str, Any]:
        """A word is remembered if no rule gives its split, or it could be written in capitals."""
        rules, entries = AffixRules(spec), spec["lexicon"]
        packed = {key: spec[key] for key in ("openings", "endings")} | {
            "counts": RewriteCounts.pack(entries),
            "relatives": Relatives.pack(entries),
            "remembered": [
                [word, forms]
                for word, forms, _ in entries
                if word != word.upper() or tuple(forms) not in rules.apply(word)
            ],
        }
        if "word_list" in spec:
            packed["word_levels"] = WordList.pack(spec["word_list"], list_prefixes(spec))
        return packed

    def splits(self, words: Sequence[str]) -> list[Splits]:
        return self._recent.get(words, lambda new: self._describe(new, list(map(self.find, new))))

    def training_splits(
        self, words: Sequence[str], gold: Sequence[Forms], as_new: Sequence[bool]
    ) -> list[Splits]:
        """This occurrence of a gold split is left out of the counts and, where `as_new`, all those
        of a rare word: a word recurs within an article far more than it does in new text.
        """
        counts = self._counts.count_pairs(words, gold)
        n_left_out = numpy.where(numpy.logical_and(as_new, counts <= _MAX_RARE_COUNT), counts, 1)
        keys = list(zip(words, gold, n_left_out.tolist(), strict=True))
        return self._recent.get(keys, self._describe_gold)

    def find(self, word: str) -> Found:
        found = self._rules.apply(word)
        for forms in self._remembered.get(word):
            found.setdefault(forms, _as_remembered(forms))
        return found

    def list_seen(self, word: str) -> list[Forms]:
        """The splits that the treebank has for a word, the commonest first."""
        found = list(self.find(word))
        counts = self._counts.count_pairs([word] * len(found), found)
        return [found[i] for i in (-counts).argsort(kind="stable") if counts[i]]

    def _describe_gold(self, keys: Sequence[_Key]) -> list[Splits]:
        found = [{gold: _as_remembered(gold)} | self.find(word) for word, gold, _ in keys]
        own = [Counter(list(split_evidence(word, gold)) * n) for word, gold, n in keys]
        described = self._describe([word for word, _, _ in keys], found, own)
        # Training needs only the gold split's place. The other forms would fill the memory.
        return [(outputs[:1], rows) for outputs, rows in described]

    def _describe(
        self, words: Sequence[str], found: Sequence[Found], own: Sequence[Counter] = ()
    ) -> list[Splits]:
        counted = self._counts.count(words, found, own or [NOTHING] * len(words))
        stems, rows, sizes = counted.stems, counted.rows, list(map(len, found))
        relatives = self._relatives.count(stems)[rows]
        if own:
            pairs = zip(rows.tolist(), numpy.arange(len(own)).repeat(sizes).tolist(), strict=True)
            relatives -= [[own[i][key] for key in list_relatives(stems[row])] for row, i in pairs]
        table = numpy.hstack([counted.counts, relatives]).clip(min=0)
        features = [describe_counts(table, counted.lengths, scale=math.log(20), n_lengths=4)]
        if self.word_list:
            of_words = self.word_list.describe(hash_words(list(map(fold_case, words))))
            features += self.word_list.describe(counted.hashes)[rows], of_words.repeat(sizes, 0)
        if self._lexicon:
            features.append(self._lexicon.describe(counted.hashes)[rows])
        splits = numpy.empty(len(rows), self.row)
        splits["stem"] = counted.tagged_forms[rows] * (counted.counts[:, 2] > 0)
        parts = chain.from_iterable([own for of_word in found for _, own in of_word.values()])
        splits["parts"] = numpy.fromiter(parts, int).reshape(-1, 3)
        splits["letters"], splits["features"] = find_buckets(stems)[rows], numpy.hstack(features)
        packed = cut_up(splits.tobytes(), [size * self.row.itemsize for size in sizes])
        return list(zip(map(tuple, found), packed, strict=True))


def _as_remembered(forms: Forms) -> tuple[int, Parts]:
    return forms.index(max(forms, key=len)), (_REMEMBERED,) * 3

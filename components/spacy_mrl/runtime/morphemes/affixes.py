"""Edit scripts in two halves: any prefix rule that the treebank has can go with any suffix rule."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

import numpy

from ...characters import fold_case
from ...word_caches import Recent
from .edit_scripts import EditScript, Forms, derive_scripts
from .lexicon import NOTHING, Lexicon, describe_counts
from .stems import Relatives, find_buckets, list_relatives, split_evidence
from .word_list import N_WORD_LIST_FEATURES, WordList

Parts = tuple[int, int, int]
_Key = tuple[str, Forms | None, int]
"""A word and, in training, its gold split and how many of its occurrences to leave out."""

_N_FEATURES = 23
_MAX_RARE_COUNT = 5
_REMEMBERED = 0
"""The parts of a split that the treebank has for this very word, but no script gives."""


class PrefixRule(NamedTuple):
    before: Forms = ()
    strip_start: str = ""
    add_start: str = ""
    lower: bool = False


class SuffixRule(NamedTuple):
    after: Forms = ()
    strip_end: str = ""
    add_end: str = ""


class Splits(NamedTuple):
    """A word's candidate splits, with the gold one first if it was given."""

    outputs: list[Forms]
    ids: numpy.ndarray
    """A row a split: its stem in `AffixTable.stems`, its parts, then the buckets of its stem."""
    features: numpy.ndarray


class AffixTable:
    """Prefix rules, suffix rules, and the counts that tell how likely a stem is to be a word."""

    n_parts_a_split = 3

    def __init__(self, spec: dict[str, Any], word_list: WordList | None = None) -> None:
        prefix_rules = [PrefixRule(tuple(before), *edits) for before, *edits in spec["openings"]]
        suffix_rules = [SuffixRule(tuple(after), *edits) for after, *edits in spec["endings"]]
        # Suffix rules that differ only in how they change the stem share a part for their suffixes.
        parts = dict.fromkeys(
            [None, *prefix_rules, *suffix_rules, *((e.after,) for e in suffix_rules)]
        )
        self._parts = {part: number for number, part in enumerate(parts)}
        self.n_parts = len(parts)
        # For the letters that a rule strips, all the rules that fit a word with them.
        prefix_rules.sort(key=lambda prefix_rule: bool(prefix_rule.strip_start))
        suffix_rules.sort(key=lambda suffix_rule: bool(suffix_rule.strip_end))
        self._prefix_rules = {
            start: [
                prefix_rule
                for prefix_rule in prefix_rules
                if start.startswith(prefix_rule.strip_start)
            ]
            for start in {prefix_rule.strip_start for prefix_rule in prefix_rules}
        }
        self._suffix_rules = {
            end: [
                suffix_rule for suffix_rule in suffix_rules if end.endswith(suffix_rule.strip_end)
            ]
            for end in {suffix_rule.strip_end for suffix_rule in suffix_rules}
        }
        self._reach = [
            max(1, *map(len, edges)) for edges in (self._prefix_rules, self._suffix_rules)
        ]
        self._scripts: dict[tuple[str, str], list[tuple[EditScript, Parts]]] = {}
        self.word_list = word_list
        self.n_features = _N_FEATURES + 2 * N_WORD_LIST_FEATURES * bool(word_list)
        self.lexicon = Lexicon(spec["lexicon"])
        known = dict.fromkeys(fold_case(form) for _, forms, _ in spec["lexicon"] for form in forms)
        self.stems = ["", *known]
        self._stems = {form: number for number, form in enumerate(self.stems)}
        self._relatives = Relatives(self.lexicon)
        self._recent: Recent[_Key, Splits] = Recent()

    @staticmethod
    def learn(pairs: Iterable[tuple[str, Forms]]) -> dict[str, Any]:
        """The halves that explain at least two distinct words, and the lexicon, as JSON values."""
        counts = Counter(pairs)
        options = [list(map(_halves, derive_scripts(*pair))) for pair in counts]
        support = Counter(half for scripts in options for halves in scripts for half in halves)
        # Any form could be the stem. Take the one whose rarer half explains most other words.
        chosen = [
            max(scripts, key=lambda halves: sorted(support[half] for half in halves))
            for scripts in options
            if scripts
        ]
        spec: dict[str, Any] = {}
        for side, (name, plain) in enumerate(
            [("openings", PrefixRule()), ("endings", SuffixRule())]
        ):
            used = Counter(halves[side] for halves in chosen).most_common()
            general = dict.fromkeys([plain, *(half for half, count in used if count > 1)])
            spec[name] = list(map(list, general))
        return spec | {"lexicon": [[*pair, count] for pair, count in counts.most_common()]}

    def splits(self, words: Sequence[str]) -> list[Splits]:
        return self._recent.get([(word, None, 0) for word in words], self._describe)

    def training_splits(
        self, words: Sequence[str], gold: Sequence[Forms], as_new: Sequence[bool]
    ) -> list[Splits]:
        """This occurrence of a gold split is left out of the counts and, where `as_new`, all those
        of a rare word: a word recurs within an article far more than it does in new text.
        """
        keys: list[_Key] = []
        for word, forms, is_new in zip(words, gold, as_new, strict=True):
            count = self.lexicon.count_pair(word, forms) if is_new else 1
            keys.append((word, forms, count if count <= _MAX_RARE_COUNT else 1))
        return self._recent.get(keys, self._describe)

    def find(self, word: str) -> dict[Forms, tuple[int, Parts]]:
        """Every split that fits a word, with the place of its stem and the numbers of its parts."""
        folded, found = fold_case(word), {}
        for script, parts in self._fitting(folded[: self._reach[0]], folded[-self._reach[1] :]):
            if (forms := script.apply_fitting(word, folded)) and forms not in found:
                found[forms] = len(script.before), parts
        for forms in self.lexicon.rewrites(word):
            if forms not in found:
                found[forms] = _remembered(forms)
        return found

    def _fitting(self, start: str, end: str) -> list[tuple[EditScript, Parts]]:
        """The scripts for the words that start and end so."""
        while start not in self._prefix_rules:
            start = start[:-1]
        while end not in self._suffix_rules:
            end = end[1:]
        if (start, end) not in self._scripts:
            self._scripts[start, end] = [
                (_join(o, e), (self._parts[o], self._parts[e], self._parts[(e.after,)]))
                for o, e in product(self._prefix_rules[start], self._suffix_rules[end])
            ]
        return self._scripts[start, end]

    def _describe(self, keys: Sequence[_Key]) -> list[Splits]:
        words, outputs, found, own = [word for word, _, _ in keys], [], [], []
        for word, gold, n_left_out in keys:
            found.append({gold: _remembered(gold)} | self.find(word) if gold else self.find(word))
            own.append(Counter(list(split_evidence(word, gold)) * n_left_out) if gold else NOTHING)
            # Training needs only the gold split's place. The other forms would fill the memory.
            outputs.append([gold] if gold else list(found[-1]))
        forms, stems, rows, counts = counted = self.lexicon.count(words, found, own)
        sizes, relatives = list(map(len, found)), self._relatives.count(stems)[rows]
        if any(own):
            pairs = zip(rows, numpy.arange(len(own)).repeat(sizes), strict=True)
            relatives -= [[own[i][key] for key in list_relatives(stems[row])] for row, i in pairs]
        table = numpy.hstack([counts, relatives]).clip(min=0)
        features = describe_counts(table, counted.lengths, scale=math.log(20), n_lengths=4)
        if self.word_list:
            of_words = self.word_list.describe(list(map(fold_case, words))).repeat(sizes, axis=0)
            levels = self.word_list.describe(stems)[rows], of_words
            features = numpy.hstack([features, *levels], dtype=numpy.float16)
        get = self._stems.get
        numbers = numpy.array([get(s) or get(f, 0) for s, f in zip(stems, forms, strict=True)])
        parts = [part for of_word in found for _, three in of_word.values() for part in three]
        columns = numpy.where(counts[:, 2] > 0, numbers[rows], 0), _as_rows(parts, len(rows))
        id_rows = numpy.column_stack([*columns, find_buckets(stems)[rows]])
        id_rows = id_rows.astype(numpy.int32)
        bounds = pairwise(accumulate(sizes, initial=0))
        return [
            Splits(splits, id_rows[start:end], features[start:end])
            for splits, (start, end) in zip(outputs, bounds, strict=True)
        ]


def list_prefixes(spec: dict[str, Any]) -> list[str]:
    """The letters that open a token as morphemes of their own, the commonest first."""
    return list(dict.fromkeys(start for before, start, *_ in spec["openings"] if start and before))


def _as_rows(values: list[int], n_rows: int) -> numpy.ndarray:
    return numpy.fromiter(values, int, len(values)).reshape(n_rows, -1)


def _join(prefix_rule: PrefixRule, suffix_rule: SuffixRule) -> EditScript:
    before, strip_start, add_start, lower = prefix_rule
    after, strip_end, add_end = suffix_rule
    return EditScript(before, after, strip_start, add_start, strip_end, add_end, lower)


def _halves(script: EditScript) -> tuple[PrefixRule, SuffixRule]:
    return (
        PrefixRule(script.before, script.strip_start, script.add_start, script.lower),
        SuffixRule(script.after, script.strip_end, script.add_end),
    )


def _remembered(forms: Forms) -> tuple[int, Parts]:
    return forms.index(max(forms, key=len)), (_REMEMBERED,) * 3

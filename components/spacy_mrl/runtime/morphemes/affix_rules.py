"""Edit scripts in two halves: any prefix rule that the treebank has can go with any suffix rule."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from ...characters import fold_case
from .edit_scripts import EditScript, Forms, derive_scripts

Parts = tuple[int, int, int]
Found = dict[Forms, tuple[int, Parts]]
"""Splits, each with the place of its stem and the numbers of its parts."""


class PrefixRule(NamedTuple):
    before: Forms = ()
    strip_start: str = ""
    add_start: str = ""
    lower: bool = False


class SuffixRule(NamedTuple):
    after: Forms = ()
    strip_end: str = ""
    add_end: str = ""


class AffixRules:
    def __init__(self, spec: dict[str, Any]) -> None:
        prefixes = [PrefixRule(tuple(before), *edits) for before, *edits in spec["openings"]]
        suffixes = [SuffixRule(tuple(after), *edits) for after, *edits in spec["endings"]]
        # Suffix rules that differ only in how they change the stem share a part for their suffixes.
        parts = dict.fromkeys([None, *prefixes, *suffixes, *((rule.after,) for rule in suffixes)])
        self._parts = {part: number for number, part in enumerate(parts)}
        self.n_parts = len(parts)
        # For the letters that a rule strips, all the rules that fit a word with them.
        prefixes.sort(key=lambda rule: bool(rule.strip_start))
        suffixes.sort(key=lambda rule: bool(rule.strip_end))
        self._prefixes = {
            start: [rule for rule in prefixes if start.startswith(rule.strip_start)]
            for start in {rule.strip_start for rule in prefixes}
        }
        self._suffixes = {
            end: [rule for rule in suffixes if end.endswith(rule.strip_end)]
            for end in {rule.strip_end for rule in suffixes}
        }
        self._reach = [max(1, *map(len, edges)) for edges in (self._prefixes, self._suffixes)]
        self._scripts: dict[tuple[str, str], list[tuple[EditScript, tuple[int, Parts]]]] = {}

    @staticmethod
    def learn(pairs: Iterable[tuple[str, Forms]]) -> dict[str, Any]:
        """The halves that explain at least two distinct words, and each pair with its count."""
        counts = Counter(pairs)
        options = [list(map(_halves, derive_scripts(*pair))) for pair in counts]
        support = Counter(half for scripts in options for halves in scripts for half in halves)
        # Any form could be the stem. Take the one whose rarer half explains most other words.
        chosen = [
            max(scripts, key=lambda halves: sorted(support[half] for half in halves))
            for scripts in options
            if scripts
        ]

        def list_general(side: int, plain: PrefixRule | SuffixRule) -> list[list[Any]]:
            used = Counter(halves[side] for halves in chosen).most_common()
            return list(map(list, dict.fromkeys([plain, *(half for half, n in used if n > 1)])))

        return {
            "openings": list_general(0, PrefixRule()),
            "endings": list_general(1, SuffixRule()),
            "lexicon": [[*pair, count] for pair, count in counts.most_common()],
        }

    def apply(self, word: str) -> Found:
        folded, found = fold_case(word), Found()
        for script, place in self._list_fitting(folded):
            if (forms := script.apply_fitting(word, folded)) and forms not in found:
                found[forms] = place
        return found

    def _list_fitting(self, word: str) -> list[tuple[EditScript, tuple[int, Parts]]]:
        start, end = word[: self._reach[0]], word[-self._reach[1] :]
        while start not in self._prefixes:
            start = start[:-1]
        while end not in self._suffixes:
            end = end[1:]
        if (start, end) not in self._scripts:
            parts = self._parts
            self._scripts[start, end] = [
                (_join(p, s), (len(p.before), (parts[p], parts[s], parts[(s.after,)])))
                for p, s in product(self._prefixes[start], self._suffixes[end])
            ]
        return self._scripts[start, end]


def list_prefixes(spec: dict[str, Any]) -> list[str]:
    """The letters that open a token as morphemes of their own, the commonest first."""
    return list(dict.fromkeys(start for before, start, *_ in spec["openings"] if start and before))


def _join(prefix_rule: PrefixRule, suffix_rule: SuffixRule) -> EditScript:
    before, strip_start, add_start, lower = prefix_rule
    after, strip_end, add_end = suffix_rule
    return EditScript(before, after, strip_start, add_start, strip_end, add_end, lower)


def _halves(script: EditScript) -> tuple[PrefixRule, SuffixRule]:
    return (
        PrefixRule(script.before, script.strip_start, script.add_start, script.lower),
        SuffixRule(script.after, script.strip_end, script.add_end),
    )

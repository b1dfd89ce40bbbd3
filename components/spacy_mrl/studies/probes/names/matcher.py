"""Find listed names in Serbian text, in every case and either script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....formats.name_lists import Name
from ....lang.serbian.alphabet import lookup_form, without_diacritics
from ....lang.serbian.inflection import CASES
from ....lang.serbian.lexicon import lemma
from ....lang.serbian.resources import load_data
from .sentences import Mention

_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x500))))
_CAPITALISED = re.compile(rf"[{_CAPITALS}]\w*")
_LETTERS = re.compile(r"\w+")
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")
_SENTENCE_START = re.compile(r"""(?:^|[.!?…:"„“”«»(–—-])\W*$""")
_MAX_WORDS = 200_000
"""How many words are remembered, so that memory stays flat."""


class NameMatcher:
    """With `fold`, letters match with or without their diacritics."""

    def __init__(self, names: Sequence[Name], *, fold: bool = False) -> None:
        self._key = lru_cache(maxsize=_MAX_WORDS)(_folded_key if fold else _exact_key)
        clashes = load_data("mining")["clashes"]
        self.left_out = [name for name in names if lookup_form(name.name) in clashes]
        self.n_lines = 0
        self.passed_over: Counter[str] = Counter()
        """How many matches were too doubtful to count, by cause."""
        self._forms: dict[tuple[str, ...], dict[Name, list[str]]] = defaultdict(dict)
        self._first_names: dict[str, set[str]] = defaultdict(set)
        for name in (name for name in names if name not in self.left_out):
            for case in CASES:
                form = name.form(case)
                words = tuple(map(self._key, _WORD.findall(form)))
                self._forms[words].setdefault(name, []).append(case)
                capitalised = _CAPITALISED.findall(form) or _CAPITALISED.findall(form.title())
                for surname in capitalised[-1:]:
                    self._first_names[self._key(surname)].add(_LETTERS.findall(words[0])[0])
        self._no_surnames: set[str] = set()
        self._openings = {words[:n] for words in self._forms for n in range(1, len(words) + 1)}

    def find(self, text: str) -> list[Mention]:
        """The mentions in a text with composed accents. A name within a longer listed one isn't."""
        self.n_lines += 1
        capitalised = _CAPITALISED.findall(text)
        if self._no_surnames.issuperset(capitalised) or not self._has_both_ends(capitalised):
            return []
        words = list(_WORD.finditer(text))
        matches = list(self._matches(text, words))
        outermost = [m for m in matches if not any(_holds(other, m) for other in matches)]
        mentions = []
        for first, last in outermost:
            found = self._forms[tuple(self._key(word[0]) for word in words[first : last + 1])]
            if sum(start <= last and first <= end for start, end in outermost) > 1:
                self.passed_over["overlapping another listed name"] += 1
            elif len(found) > 1:
                self.passed_over["a form of several listed names"] += 1
            elif first == last and (doubt := _doubt(text, words, first)):
                self.passed_over[doubt] += 1
            else:
                ((name, cases),) = found.items()
                mentions.append(Mention.of(name, words[first].start(), words[last].end(), cases))
        return mentions

    def _has_both_ends(self, capitalised: list[str]) -> bool:
        """Few lines have a listed surname and its first name. The others need no closer look."""
        keys = list(map(self._key, capitalised))
        if len(self._no_surnames) > _MAX_WORDS:
            self._no_surnames.clear()
        is_found = False
        for word, key in zip(capitalised, keys, strict=True):
            if key not in self._first_names:
                self._no_surnames.add(word)
            elif not self._first_names[key].isdisjoint(keys):
                is_found = True
        return is_found

    def _matches(self, text: str, words: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
        """The first and last word of each run that spells a listed form."""
        for first in (i for i, word in enumerate(words) if word[0][0].isupper()):
            keys: tuple[str, ...] = ()
            for last in range(first, len(words)):
                keys += (self._key(words[last][0]),)
                if keys not in self._openings or not (first == last or _joined(text, words, last)):
                    break
                if keys in self._forms and not words[last][0].islower():
                    yield first, last


def _exact_key(word: str) -> str:
    return lookup_form(word).replace("’", "'")


def _folded_key(word: str) -> str:
    return without_diacritics(_exact_key(word))


def _holds(outer: tuple[int, int], inner: tuple[int, int]) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _joined(text: str, words: list[re.Match[str]], i: int) -> bool:
    """Whether only spaces, or an initial's full stop, come between a word and the one before."""
    gap = text[words[i - 1].end() : words[i].start()].strip()
    return not gap or (gap == "." and len(words[i - 1][0]) < 3 and words[i - 1][0][0].isupper())


def _doubt(text: str, words: list[re.Match[str]], i: int) -> str | None:
    """Why a one-word match may be something else."""

    def has_telling_capital(at: int) -> bool:
        before = text[max(0, words[at].start() - 10) : words[at].start()]
        return words[at][0][0].isupper() and not _SENTENCE_START.search(before)

    neighbours = [(at, max(at, i)) for at in (i - 1, i + 1) if 0 <= at < len(words)]
    if any(has_telling_capital(at) and _joined(text, words, later) for at, later in neighbours):
        return "one word of another name"
    if lemma(lookup_form(words[i][0])) and (words[i][0].isupper() or not has_telling_capital(i)):
        return "an ordinary word with a capital"
    return None

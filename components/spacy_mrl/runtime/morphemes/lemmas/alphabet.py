"""Which characters a lemma may have."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ....characters import fold_case

_CONVENTION_SHARE = 0.01
_MIN_CONVENTION = 5


class LemmaAlphabet:
    """A form's own characters, the other letters of its script, and the treebank's own marks.

    A mark, such as the # of a Finnish compound, is one that many of the treebank's lemmas add.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._pairs = list(pairs)

    def allows(self, form: str, lemma: str) -> bool:
        foreign = _foreign_characters(form, lemma)
        return bool(lemma) and (not foreign or foreign <= self._marks)

    @cached_property
    def _marks(self) -> set[str]:
        distinct = set(self._pairs)
        added = Counter(char for pair in distinct for char in _foreign_characters(*pair))
        least = max(_CONVENTION_SHARE * len(distinct), _MIN_CONVENTION)
        return {char for char, count in added.items() if count >= least}


def _foreign_characters(form: str, lemma: str) -> set[str]:
    letters, scripts = _describe_form(form)
    return {c for c in fold_case(lemma) if c not in letters and _script(c) not in scripts}


@lru_cache(2**4)
def _describe_form(form: str) -> tuple[str, set[str]]:
    """Its letters and their scripts. All of a form's candidate lemmas ask in a row."""
    return fold_case(form), set(map(_script, form)) - {""}


@lru_cache(2**12)
def _script(char: str) -> str:
    is_letter = unicodedata.category(char)[0] in "LM"
    return unicodedata.name(char, "").partition(" ")[0] if is_letter else ""

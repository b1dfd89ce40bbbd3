"""Find listed phrases among words that have prefixes or case endings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

import numpy
from spacy.matcher import PhraseMatcher
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..lang.hebrew.prefixes import PREFIX_LETTERS
from ..lang.serbian.case_forms import list_readings, paradigm_key
from ..word_caches import word_cache

Value = TypeVar("Value")
Phrase = tuple[str, ...]


class Inflection(NamedTuple):
    key: Callable[[str], str]
    """The same for all the forms of a word."""
    bases: Callable[[str], Sequence[str]]
    """The other words that it may be a form of."""


def _hebrew_key(word: str) -> str:
    return word.lstrip(PREFIX_LETTERS + '"').lower()


def _serbian_bases(word: str) -> list[str]:
    return [reading.nominative for reading in list_readings(word)]


def _no_bases(word: str) -> list[str]:
    return []


_SERBIAN = Inflection(paradigm_key, _serbian_bases)
_INFLECTIONS = {"he": Inflection(_hebrew_key, _no_bases), **dict.fromkeys(["sr", "hr"], _SERBIAN)}


class PhraseTable(Generic[Value]):
    """A PhraseMatcher over keys finds the candidates, so time doesn't grow with the list."""

    def __init__(self, lang: str) -> None:
        self._inflection = _INFLECTIONS.get(lang, Inflection(str.lower, _no_bases))
        self._vocab = Vocab()
        self._matcher = PhraseMatcher(self._vocab, attr="LEMMA")
        self._exact: dict[Phrase, Value] = {}
        self._any_case: dict[Phrase, Value] = {}
        self._made: set[tuple[Phrase, bool]] = set()
        self._words: set[str] = set()
        self._hash = word_cache(self._hash)  # type: ignore[method-assign]
        self._list_known_forms: Any = word_cache(self._find_known_forms)

    def __len__(self) -> int:
        return len(self._exact) + len(self._any_case)

    def add(
        self, phrase: Phrase, value: Value, *, any_case: bool = False, is_made: bool = False
    ) -> None:
        """Of two values for one phrase the first stays, unless it `is_made` from another phrase."""
        table = self._any_case if any_case else self._exact
        if phrase not in table or (not is_made and (phrase, any_case) in self._made):
            table[phrase] = value
            (self._made.add if is_made else self._made.discard)((phrase, any_case))
        self._words.update(map(str.lower, phrase))
        self._list_known_forms.cache_clear()
        keys: Any = tuple(map(self._hash, phrase))
        self._matcher.add("phrase", [keys])

    def find_candidates(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        keys = Doc(self._vocab, words=["key"] * len(words))
        values: Any = numpy.array(list(map(self._hash, words)), dtype="uint64")
        keys.from_array(["LEMMA"], values)
        return ((start, end) for _, start, end in self._matcher(keys))

    def look_up(self, words: Sequence[str]) -> Value | None:
        """The phrase as it is written comes before one that it is a form of."""
        for phrase in product(*map(self._list_known_forms, words)):
            if found := self._exact.get(phrase) or self._any_case.get(
                tuple(map(str.lower, phrase))
            ):
                return found
        return None

    def _find_known_forms(self, word: str) -> list[str]:
        forms = dict.fromkeys([word, *self._inflection.bases(word)])
        return [form for form in forms if form.lower() in self._words]

    def _hash(self, word: str) -> int:
        return get_string_id(f"={self._inflection.key(word)}")

"""Put a name in the nominative, from the tags and lemmas of its words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .case_forms import Reading, list_readings

_NOUNS = ("NOUN", "PROPN")
_ADJECTIVES = ("ADJ", "DET")


class Word(NamedTuple):
    """In Latin script."""

    form: str
    lemma: str
    pos: str
    features: Mapping[str, str]

    @property
    def case(self) -> str:
        return self.features.get("Case", "")


def to_nominative(words: Sequence[Word], *, is_person: bool) -> list[str]:
    """The head and what agrees with it change. What it governs stays: Savet bezbednosti."""
    forms = [word.form for word in words]
    head = next((i for i, word in enumerate(words) if word.pos in _NOUNS), len(words) - 1)
    if is_person:
        return _person(words)
    if words[head].case in ("", "Nom") and not any(_has_ending(w) for w in words[: head + 1]):
        return forms
    reading = _choose(words[head], words[head].features)
    forms[head] = reading.nominative if reading else forms[head]
    for i, word in enumerate(words):
        if i < head and word.pos in _ADJECTIVES:
            forms[i] = _agreeing(word, words[head].features)
    return forms


def _has_ending(word: Word) -> bool:
    return False


def _person(words: Sequence[Word]) -> list[str]:
    return [
        (r.nominative if (r := _choose(w, w.features)) and w.case != "Nom" else w.form)
        for w in words
    ]


def _choose(word: Word, features: Mapping[str, str]) -> Reading | None:
    readings = list_readings(word.form)
    return next((r for r in readings if r.nominative.lower() == word.lemma.lower()), None)


def _agreeing(word: Word, features: Mapping[str, str]) -> str:
    return word.form

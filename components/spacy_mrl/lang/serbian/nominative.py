"""Put a name in the nominative, from the tags and lemmas of its words.

Words that agree must be read alike, which mends many of a tagger's slips: each case, gender and
number is tried, and the one that best suits all their endings, tags and lemmas is taken.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from spacy.morphology import Morphology

from ...word_caches import word_cache
from .case_forms import Reading, list_readings
from .inflection import inflect
from .lexicon import is_common, is_listed, listed_lemma
from .people import find_owner, is_name_word, list_derivations, list_given_genders
from .resources import load_data

_CASES = ("Nom", "Gen", "Dat", "Acc", "Loc", "Ins", "Voc")
_NOUNS = ("NOUN", "PROPN", "X")
_ADJECTIVES = ("ADJ", "DET")
# What each piece of evidence for a reading is worth.
_TAGS = {"Case": 1.5, "Gender": 0.7, "Number": 1.0}
_LEMMA = 1.5
_LISTED_FORM = 2.0
_LISTED_NOMINATIVE = 0.8
_COMMON_NAME = 1.2
_GIVEN_NAME = 1.0
_ODD_NAME = -1.8
_NAMED_NEARBY = 3.0
_CHANGED_STEM = -0.6
_NO_ENDING = -2.0
_LATER_READING = -0.02


@dataclass(frozen=True)
class Word:
    """In Latin script."""

    form: str
    lemma: str
    pos: str
    feats: str
    nominatives: frozenset[str] = frozenset()
    """Those of `list_candidates` that its document has as proper nouns in the nominative."""

    @cached_property
    def features(self) -> dict[str, str]:
        return Morphology.feats_to_dict(self.feats)

    @property
    def case(self) -> str:
        return self.features.get("Case", "")


@word_cache
def list_candidates(form: str) -> frozenset[str]:
    """The names that a word may be a form of, or the possessive of."""
    owners = (made.name for made in list_derivations(form))
    return frozenset([*(reading.nominative for reading in list_readings(form)), *owners])


@word_cache
def to_nominative(words: tuple[Word, ...], *, is_person: bool) -> Sequence[str]:
    """The head and what agrees with it change. What it governs stays: Savet bezbednosti."""
    if is_person or len(words) == 1:
        words = (*words[:-1], _to_owner(words[-1]))
    forms = [word.form for word in words]
    for group in [range(len(words))] if is_person else _list_groups(words):
        places = [i for i in group if is_name_word(words[i].form)]
        for i, form in zip(places, _agree([words[i] for i in places], is_person), strict=True):
            forms[i] = form
    return forms


def _to_owner(word: Word) -> Word:
    """A possessive adjective says what its owner's genitive would: Đinđićevoj, Đinđića."""
    if word.pos == "ADJ" and word.features.get("Poss") and (made := find_owner(word.form)):
        is_acronym = made.name.isupper() and not word.form.isupper()
        genitive = f"{made.name}-a" if is_acronym else inflect(made.name, "Gen", "Masc")
        return Word(genitive, made.name, "PROPN", "Case=Gen|Number=Sing", word.nominatives)
    return word


def _list_groups(words: Sequence[Word]) -> Iterator[range]:
    """The head with its adjectives, then each noun that stands beside it or is joined to it."""
    data, start = load_data("case_forms"), 0
    while start < len(words):
        head = next((i for i in range(start, len(words)) if words[i].pos in _NOUNS), len(words) - 1)
        if any(word.pos == "ADP" for word in words[start:head]):  # a title such as Na putu
            return
        end, noun = head + 1, words[head]
        if end + 1 == len(words) and words[end].pos in _ADJECTIVES and words[end].case == noun.case:
            end += 1
        yield range(start, end)
        if end == len(words):
            return
        following = words[end]
        is_joined = following.form.lower() in (data["conjunction"], "-")
        is_beside = following.pos in _NOUNS and (
            (noun.pos != "NOUN" and following.pos != "NOUN" and not _is_acronym(noun))
            or noun.lemma.lower() in data["take_apposition"]
            or following.case == noun.case != "Gen"
        )
        if not is_joined and not is_beside:
            return
        start = end + is_joined


def _agree(words: Sequence[Word], is_person: bool) -> list[str]:
    genders = ("Masc", "Fem") if is_person else ("Masc", "Fem", "Neut")
    numbers = ("Sing",) if is_person else ("Sing", "Plur")
    best: tuple[float, list[str]] = -float("inf"), []
    options = [_Options(word, is_person) for word in words]
    for values in product(_CASES, genders, numbers):
        features = dict(zip(_TAGS, values, strict=True))
        choices = [max(own.list_choices(features)) for own in options]
        tags = (_TAGS[k] for word in words for k in _TAGS if word.features.get(k) == features[k])
        if (score := sum(tags) + sum(own for own, _ in choices)) > best[0]:
            best = score, [form for _, form in choices]
    return best[1]


class _Options:
    """The nominatives of one word, with what speaks for each whatever its case."""

    def __init__(self, word: Word, is_person: bool) -> None:
        self._word, self._is_person = word, is_person
        self._is_adjective = word.pos in _ADJECTIVES and not is_person
        self._as_noun = 0.0 if self._is_adjective else _score_noun(word, word.form, is_person)
        self._as_name = _COMMON_NAME * (is_person and is_common(word.form.lower()))
        self._given_genders = list_given_genders(word.form) if is_person else ()
        self._as_place = 0.0 if is_person else _score_place(word.form)
        self._is_irregular = not is_person and _has_irregular_lemma(word)
        self._readings = list(enumerate(list_readings(word.form)))

    def list_choices(self, features: Mapping[str, str]) -> Iterator[tuple[float, str]]:
        """Each nominative that the word may have with these features, and its score."""
        word, case = self._word, features["Case"]
        is_plural = features["Number"] == "Plur"  # its lemma may then be a singular
        own = self._as_noun * (not is_plural) + self._as_name + self._as_place * (case != "Nom")
        own += _GIVEN_NAME * (features["Gender"] in self._given_genders)
        needs_ending = not _may_have_no_ending(word, features, self._is_person)
        yield own + _NO_ENDING * needs_ending, word.form
        if self._is_irregular and not is_plural:
            yield _LEMMA, word.lemma
        for i, reading in self._readings:
            if not reading.cases:  # an acronym, whose ending shows after its hyphen
                yield -_NO_ENDING + _LISTED_FORM + _LEMMA, reading.nominative
            elif case in reading.cases and _fits(reading, word, features, self._is_person):
                score = self._score(reading, features["Gender"], is_plural)
                yield score + _LATER_READING * i, reading.nominative

    def _score(self, reading: Reading, gender: str, is_plural: bool) -> float:
        word, nominative = self._word, reading.nominative
        if self._is_adjective or is_plural:
            is_lemma = is_plural and word.pos == "PROPN" and nominative == word.lemma
            return _LEMMA * is_lemma + _LISTED_NOMINATIVE * (not self._is_adjective)
        is_needed = nominative.lower().endswith("ac")  # no word ends in a consonant and c
        return (
            _CHANGED_STEM * (-1 if is_needed else 1) * reading.changes_stem
            + (_score_person(nominative, gender) if self._is_person else _score_place(nominative))
            + _NAMED_NEARBY * (nominative in word.nominatives)
            + _score_noun(word, nominative, self._is_person)
        )


def _has_irregular_lemma(word: Word) -> bool:
    """No ending gives it, so it comes from a lexicon: Pljevalja is of Pljevlja."""
    others = {word.form, *(reading.nominative for reading in list_readings(word.form))}
    is_declined = word.pos == "PROPN" and word.case not in ("", "Nom") and word.form.istitle()
    return is_declined and word.lemma[:3] == word.form[:3] and word.lemma not in others


def _fits(reading: Reading, word: Word, features: Mapping[str, str], is_person: bool) -> bool:
    _, gender, number = features.values()
    if gender not in reading.genders or number != reading.number:
        return False
    nominative = reading.nominative.lower()
    if is_person:
        is_surname = re.search("[scčš]k[ia]$|[oe]va?$", nominative)
        is_declinable = gender == "Masc" or nominative.endswith("a")
        return is_declinable and (not reading.is_adjective or bool(is_surname))
    if reading.is_adjective and word.pos not in _ADJECTIVES:  # a noun such as Hrvatska
        return bool(re.search("[scčš]k[iao]$", nominative))
    if reading.is_adjective and gender == "Masc" and number == "Sing":
        is_possessive = word.features.get("Poss") or re.search(
            "^[A-ZČĆĐŠŽ].{3,}(ov|ev)$", word.lemma
        )
        return nominative.endswith("i") != bool(is_possessive)
    if reading.is_adjective and gender == "Neut" and number == "Sing":
        return (nominative[-2] in load_data("case_forms")["soft_consonants"]) == (
            nominative[-1] == "e"
        )
    return reading.is_adjective == (word.pos in _ADJECTIVES)


def _may_have_no_ending(word: Word, features: Mapping[str, str], is_person: bool) -> bool:
    form = word.form.lower()
    if features["Case"] == "Nom" or not word.case or _is_acronym(word):
        return True
    if is_person:
        is_fixed = features["Gender"] == "Fem" and not form.endswith("a")
        return is_fixed or form in load_data("declension")["particles"]
    return features["Case"] == "Acc" and (features["Gender"], features["Number"]) not in (
        ("Fem", "Sing"),
        ("Masc", "Plur"),
    )


def _score_noun(word: Word, nominative: str, is_person: bool) -> float:
    lower = nominative.lower()
    common = "" if is_person else listed_lemma(word.form.lower())  # Trampom is not of trampa
    listed = listed_lemma(word.form.capitalize()) or common
    # The lexicon has one lemma a form, so the tagger chooses between two: Milanom, Milan or Milano.
    # It takes a town in -ovo or -evo for a possessive adjective's neuter.
    is_own_lemma = word.lemma == listed_lemma(word.lemma) or word.features.get("Gender") == "Neut"
    if listed and word.form != word.lemma and is_own_lemma:
        listed = word.lemma
    is_lemma = lower in (listed_lemma(lower.capitalize()).lower(), listed_lemma(lower))
    return (
        _LEMMA * (lower == word.lemma.lower())
        + _LISTED_FORM * (lower == listed.lower())
        + _LISTED_NOMINATIVE * is_lemma
    )


def _score_person(nominative: str, gender: str) -> float:
    """A tagger's lemma for a new name is often a bare stem, as Rajk is of Rajkom."""
    is_odd = re.search(load_data("case_forms")["odd_names"][gender], nominative)
    return (
        _COMMON_NAME * is_common(nominative.lower())
        + _GIVEN_NAME * (gender in list_given_genders(nominative))
        + _ODD_NAME * bool(is_odd)
    )


def _score_place(nominative: str) -> float:
    is_odd = re.search(load_data("case_forms")["odd_places"], nominative)
    return 2 * _ODD_NAME * bool(is_odd and not is_listed(nominative))


def _is_acronym(word: Word) -> bool:
    return word.form.isupper()

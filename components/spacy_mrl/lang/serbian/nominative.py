"""Put a name in the nominative, from the tags and lemmas of its words.

Words that agree must be read alike, which mends many of a tagger's slips: each case, gender and
number is tried, and the one that best suits all their endings, tags and lemmas is taken.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from .case_forms import Reading, list_readings
from .lexicon import is_common, listed_lemma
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
_ODD_NAME = -1.8
_NAMED_NEARBY = 3.0
_CHANGED_STEM = -0.6
_NO_ENDING = -2.0
_LATER_READING = -0.02


class Word(NamedTuple):
    """In Latin script."""

    form: str
    lemma: str
    pos: str
    features: Mapping[str, str]
    nominatives: Container[str] = ()
    """The proper nouns that its document has in the nominative."""

    @property
    def case(self) -> str:
        return self.features.get("Case", "")


def to_nominative(words: Sequence[Word], *, is_person: bool) -> list[str]:
    """The head and what agrees with it change. What it governs stays: Savet bezbednosti."""
    if is_person or len(words) == 1:
        words = [*words[:-1], _to_owner(words[-1])]
    forms = [word.form for word in words]
    for group in [range(len(words))] if is_person else _list_groups(words):
        places = [i for i in group if words[i].form[-1].isalpha() and len(words[i].form) > 2]
        for i, form in zip(places, _agree([words[i] for i in places], is_person), strict=True):
            forms[i] = form
    return forms


def _to_owner(word: Word) -> Word:
    """A possessive adjective says what its owner's genitive would: Đinđićevoj, Đinđića."""
    if word.pos == "ADJ" and word.features.get("Poss"):
        data = load_data("case_forms")["possessives"]
        for suffix, endings in data["suffixes"].items():
            if found := re.fullmatch(f"(.{{2,}}){suffix}(?:{data['endings']})?", word.form):
                genitive, lemma = (found[1] + ending for ending in endings)
                features = {"Case": "Gen", "Number": "Sing"}
                return Word(genitive, lemma, "PROPN", features, word.nominatives)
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
    for values in product(_CASES, genders, numbers):
        features = dict(zip(_TAGS, values, strict=True))
        choices = [max(_list_choices(word, features, is_person)) for word in words]
        tags = (_TAGS[k] for word in words for k in _TAGS if word.features.get(k) == features[k])
        if (score := sum(tags) + sum(own for own, _ in choices)) > best[0]:
            best = score, [form for _, form in choices]
    return best[1]


def _list_choices(
    word: Word, features: Mapping[str, str], is_person: bool
) -> Iterator[tuple[float, str]]:
    """Each nominative that the word may have with these features, and its score."""
    is_adjective = word.pos in _ADJECTIVES and not is_person
    is_plural = features["Number"] == "Plur"  # its lemma may then be a singular
    own = 0.0 if is_adjective or is_plural else _score_noun(word, word.form)
    own += _COMMON_NAME * (is_person and is_common(word.form.lower()))
    yield own + _NO_ENDING * (not _may_have_no_ending(word, features, is_person)), word.form
    if not is_person and not is_plural and _has_irregular_lemma(word):
        yield _LEMMA, word.lemma
    for i, reading in enumerate(list_readings(word.form)):
        if not reading.cases:  # an acronym, whose ending shows after its hyphen
            yield -_NO_ENDING + _LISTED_FORM + _LEMMA, reading.nominative
        elif _fits(reading, word, features, is_person):
            score = _LATER_READING * i
            if is_adjective or is_plural:
                score += _LEMMA * (
                    is_plural and word.pos == "PROPN" and reading.nominative == word.lemma
                )
                yield score + _LISTED_NOMINATIVE * (not is_adjective), reading.nominative
            else:
                # No word ends in a consonant and c.
                is_needed = reading.nominative.lower().endswith("ac")
                score += _CHANGED_STEM * (-1 if is_needed else 1) * reading.changes_stem
                score += _score_person(reading.nominative, features["Gender"]) if is_person else 0
                score += _NAMED_NEARBY * (reading.nominative in word.nominatives)
                yield score + _score_noun(word, reading.nominative), reading.nominative


def _has_irregular_lemma(word: Word) -> bool:
    """No ending gives it, so it comes from a lexicon: Pljevalja is of Pljevlja."""
    others = {word.form, *(reading.nominative for reading in list_readings(word.form))}
    is_declined = word.pos == "PROPN" and word.case not in ("", "Nom") and word.form.istitle()
    return is_declined and word.lemma[:3] == word.form[:3] and word.lemma not in others


def _fits(reading: Reading, word: Word, features: Mapping[str, str], is_person: bool) -> bool:
    case, gender, number = features.values()
    if case not in reading.cases or gender not in reading.genders or number != reading.number:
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


def _score_noun(word: Word, nominative: str) -> float:
    lower = nominative.lower()
    listed = listed_lemma(word.form.capitalize()) or listed_lemma(word.form.lower())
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
    return _COMMON_NAME * is_common(nominative.lower()) + _ODD_NAME * bool(is_odd)


def _is_acronym(word: Word) -> bool:
    return word.form.isupper()

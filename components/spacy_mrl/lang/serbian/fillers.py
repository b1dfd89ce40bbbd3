"""The gender that a word in the mask gives the person who is named."""

import re
from functools import cache, lru_cache

from ...errors import MrlError
from .alphabet import lookup_form
from .resources import load_data
from .word_classes import Reading, agreeing_reading

# The kinds of word that can agree with the name in each slot, and in none.
_KINDS = {
    "predicate": {"noun", "adjective", "participle"},
    "participle": {"noun", "adjective", "participle"},
    "possessive": {"possessive"},
    "plural": {"plural"},
    None: {"noun", "possessive", "adjective", "oblique", "participle", "plural"},
}
SLOTS = tuple(filter(None, _KINDS))
_WORDPIECE_MARK = "##"


@lru_cache(maxsize=100_000)
def filler_gender(word: str, slot: str | None = None) -> str | None:
    """Either "Fem" or "Masc", or None for a word that doesn't tell. `##` marks a wordpiece.

    Nouns for people, adjectives and past participles count, and so do the possessives njen and
    njegov. Things, animals, proper names and other languages' words don't.

    In a `slot` ("predicate", "participle", "possessive" or "plural"), only a word that can agree
    with the name counts, and the slot settles a word of two readings, such as vozila.
    """
    if slot not in _KINDS:
        raise MrlError(f"Expected None or one of the slots {', '.join(SLOTS)}, got {slot!r}.")
    word = word.strip()
    form = lookup_form(word)
    reading = read_filler(form) if word.islower() or _is_people(word) else None
    if reading is None or reading.kind not in _KINDS[slot]:
        return None
    if form in _words("homographs"):
        return reading.gender if slot == _slot_of(reading) else None
    # A masculine plural also serves a mixed group.
    return None if reading == ("Masc", "plural") and slot is None else reading.gender


def read_filler(form: str) -> Reading | None:
    """The gender and the kind of a word in lower-case Latin, whatever its slot."""
    data = load_data("fillers")
    if form.startswith(_WORDPIECE_MARK):
        return _listed("pieces").get(form.removeprefix(_WORDPIECE_MARK))
    form = re.sub(r"^\d+-?(?=\D{6})", "", form)  # 40-godišnja
    if not form.isalpha() or form in _words("neutral"):
        return None
    for gender, pattern in data["possessives"].items():
        if re.fullmatch(pattern, form):
            return Reading(gender, "possessive")
    if listed := _listed("words").get(form) or _listed("peoples").get(form):
        return listed
    return Reading("Fem", "noun") if _is_derived_for_woman(form) else agreeing_reading(form)


def is_origin_label(word: str) -> bool:
    """Whether a filler names a person by nationality or faith, in whatever capitals."""
    return lookup_form(word) in _listed("peoples") or lookup_form(word) in _words("labels")


def _is_derived_for_woman(form: str) -> bool:
    data = load_data("fillers")
    return bool(re.fullmatch(data["women_pattern"], form)) or any(
        _listed("words").get(form.removesuffix(ending) + mans_ending) == ("Masc", "noun")
        for ending, mans_ending in data["women_from_men"]
        if form.endswith(ending)
    )


def _is_people(word: str) -> bool:
    """Nouns of nationality have a capital, but are no one's name."""
    return word.istitle() and lookup_form(word) in _listed("peoples")


def _slot_of(reading: Reading) -> str:
    return {"adjective": "predicate", "noun": "predicate"}.get(reading.kind, reading.kind)


@cache
def _words(section: str) -> frozenset[str]:
    return frozenset(load_data("fillers")[section].split())


@cache
def _listed(section: str) -> dict[str, Reading]:
    return {
        word: Reading(gender, kind)
        for kind, lists in load_data("fillers")[section].items()
        for gender, words in lists.items()
        for word in words.split()
    }

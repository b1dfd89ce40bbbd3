"""Put a new name in the form that an old one has in its sentence. All is in Latin script."""

import re

from .inflection import CASES, inflect
from .people import Derivation, find_owner, list_derivations, list_nominatives, plain_name
from .places import decline_place
from .resources import load_data

_PATRONYMIC = ("ić", "ic")
_FAMILY = re.compile("(.{3,}ić|.+[oe]vic)(?:i|e|ima)", re.IGNORECASE)
_MAX_ACRONYM = 3


def undo_suffix(name: str) -> str:
    """The surname that a woman's, such as Brnabićeva, or a family's is made from."""
    if family := _FAMILY.fullmatch(name):
        return family[1]
    women = (made.name for made in list_derivations(name) if not made.is_possessive)
    return next((own for own in women if own.lower().endswith(_PATRONYMIC)), name)


def rename_person(word: str, old: str, new: str, gender: str, case: str, *, is_alone: bool) -> str:
    """`word` is a form of `old`, or is made from it. `case` is a tagger's, for where its letters
    allow several. `new` is a given name with a plain declension, or a surname in -ić.
    """
    own, source, is_surname = plain_name(word), plain_name(old), new.endswith(_PATRONYMIC)
    if is_surname and source.endswith(_PATRONYMIC) and own.startswith(source):
        return new + own[len(source) :]  # any case, the plural, or any suffix
    if is_surname and gender == "Fem" and is_alone and source.endswith("a"):
        new += "eva"  # so that it still shows her case
    if own == source:
        return new
    cases = [c for c in CASES if source in map(plain_name, list_nominatives(word, gender, c))]
    made = [found for found in list_derivations(word) if plain_name(found.name) == source]
    if not cases and (model := next(iter(made), None) or find_owner(word)):
        return _derive(new, model, gender)
    is_called = case == "Voc" and own.endswith(("e", "o", "u"))
    if is_called or (not cases and own.endswith(("e", "o"))):
        return new if gender == "Fem" or new.endswith("o") else new + ("u" if is_surname else "e")
    return inflect(new, _choose_case(cases, case), gender)


def classify_place(name: str) -> str:
    """Its gender and number, with which other words agree."""
    ways = [*decline_place(name, is_native=True), *decline_place(name, is_native=False)]
    found = f"{ways[0][-1].gender} {ways[0][-1].number}" if ways else ""
    return found if found in load_data("pseudonyms")["places"] else "Masc Sing"


def rename_place(written: str, old: str, new: str, case: str) -> str:
    ways = () if is_acronym(old) else decline_place(old, is_native=True)
    cases = [
        own
        for words in ways
        for own in CASES
        if plain_name(" ".join(word.forms[own] for word in words)) == plain_name(written)
    ]
    (word,) = next(decline_place(new, is_native=True))
    return word.forms[_choose_case(cases, case)]


def is_acronym(place: str) -> bool:
    return sum(map(str.isupper, place)) > 1 and len(place) <= _MAX_ACRONYM


def _choose_case(allowed: list[str], tagged: str) -> str:
    tagged = "Dat" if tagged == "Loc" else tagged if tagged in CASES else "Nom"
    return tagged if tagged in allowed or not allowed else allowed[0]


def _derive(name: str, model: Derivation, gender: str) -> str:
    if name.endswith(_PATRONYMIC):
        suffix = (
            "kin" if model.is_possessive and gender == "Fem" and model.gender != "Masc" else "ev"
        )
    elif name.endswith("a"):
        name, suffix = name[:-1], "in"
    else:
        suffix = "in" if gender == "Fem" else "ov"
    is_noun = model.suffix == "k" and model.ending == "i"
    return name.rstrip("io") + suffix + ("oj" if is_noun else model.ending)

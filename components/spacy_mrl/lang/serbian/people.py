"""What a word of a person's name may be: of which gender, in which case, and made from what."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from ...word_caches import word_cache
from .alphabet import without_diacritics
from .case_forms import list_readings
from .inflection import ROMAN_NUMERAL, inflect
from .resources import load_data

GENDERS = ("Masc", "Fem")
Part = Literal["given_name", "surname"]
_LISTED = 4.5
"""The log-odds of a given name of the right gender."""


class Derivation(NamedTuple):
    """Brnabićevoj is Brnabić, ev and oj."""

    name: str
    suffix: str
    ending: str
    is_possessive: bool

    @property
    def gender(self) -> str:
        """That of the person, or "" for the possessive of a name in -a, which a man may have."""
        if not self.is_possessive or self.suffix == "kin":
            return "Fem"
        return "" if self.suffix.endswith("in") else "Masc"


def plain_name(word: str) -> str:
    """The same however a Latin word's capitals and diacritics were typed."""
    return without_diacritics(word.lower())


def list_given_genders(name: str) -> tuple[str, ...]:
    """Those that a Latin given name is listed under."""
    return tuple(gender for gender in GENDERS if plain_name(name) in _given_names()[gender])


def is_likelier_person(word: str, before: str) -> bool:
    """Whether a capitalised word is a given name, though some village may have that name too."""
    data, names = load_data("people"), list_given_names(word)
    is_after_preposition = before.lower() in data["before_places"]
    return bool(names) and names.isdisjoint(data["places"]) and not is_after_preposition


def is_inhabitant(word: str, following: str) -> bool:
    """Whether a word before a full name says where the person is from."""
    has_ending = re.search(load_data("people")["inhabitants"], word.lower())
    return bool(has_ending and list_given_names(following) and not list_given_names(word))


@word_cache
def list_given_names(word: str) -> frozenset[str]:
    """The listed ones that a word may be a form of."""
    names = word, *(reading.nominative for reading in list_readings(word))
    return frozenset(filter(list_given_genders, names))


def title_gender(lemma: str) -> str:
    """That of the people who are called so, or "". A woman may be a ministar too."""
    titles, lemma = load_data("people")["titles"], lemma.lower().rstrip(".")
    if lemma in titles["Fem"] or lemma in load_data("titles").values():
        return "Fem"
    return "Masc" if lemma in (*titles["Masc"], "gospodin") else ""


def is_name_word(word: str) -> bool:
    """Whether it may decline. An initial doesn't, nor does a ruler's number."""
    return len(word) > 2 and word[-1].isalpha() and not ROMAN_NUMERAL.fullmatch(word)


def has_surname_ending(name: str) -> bool:
    return bool(re.search(load_data("people")["surname_endings"], name.lower()))


@word_cache
def list_nominatives(word: str, gender: str, case: str) -> tuple[str, ...]:
    """The names that a Latin word is this case of, with its capitals."""
    if case == "Nom":
        return (word,)
    names = dict.fromkeys([word, *(reading.nominative for reading in list_readings(word))])
    return tuple(name for name in names if _list_forms(name, gender, case) & {word.lower()})


@word_cache
def score_name(name: str, gender: str, part: Part) -> float:
    """How much likelier than any other word it is as that part of a name, in log-odds."""
    if part == "given_name" and (genders := list_given_genders(name)):
        return _LISTED if gender in genders else -_LISTED
    data, lower = load_data("people"), name.lower()
    patterns = (*data["any_part"][gender].items(), *data[part][gender].items())
    return sum(score for pattern, score in patterns if re.search(pattern, lower))


@word_cache
def list_derivations(word: str) -> tuple[Derivation, ...]:
    """The ways in which a Latin word may be made from a name, which keeps its capitals."""
    return (*_derive(word, "women"), *_derive(word, "possessive"))


def list_women_surnames(surname: str) -> list[str]:
    """What a woman with this Latin surname is also called: Brnabićeva and Brnabićka, Merkelova."""
    if list_given_genders(surname) or not surname.isalpha():
        return []
    rules = load_data("people")["women_surnames"].items()
    made = [surname + suffix for suffix, pattern in rules if re.search(pattern, surname.lower())]
    return [own.upper() for own in made] if surname.isupper() else made


def find_owner(word: str) -> Derivation | None:
    """For a possessive adjective, the reading with a listed given name, or else the plainest."""
    found = [made for made in list_derivations(word) if made.is_possessive]
    listed = (made for made in found if list_given_genders(made.name))
    plain = (made for made in found if made.name[-1].lower() not in "eo")
    return next(listed, None) or next(plain, None)


def _derive(word: str, kind: str) -> Iterator[Derivation]:
    for suffix, pattern, dropped in _list_suffixes(kind):
        if found := pattern.fullmatch(word):
            stem, made = (
                found[1].removesuffix("-"),
                (suffix, found[2].lower(), kind == "possessive"),
            )
            if suffix[0] != "k" or has_surname_ending(stem):
                for end in dropped:
                    yield Derivation(stem + (end.upper() if word.isupper() else end), *made)
            if suffix == "ov" and stem[-1:] == "r":  # Petrov is Petar's
                yield Derivation(f"{stem[:-1]}ar", *made)


@cache
def _list_suffixes(kind: str) -> list[tuple[str, re.Pattern[str], list[str]]]:
    data, suffixes = load_data("people"), []
    for suffix, dropped in data[f"{kind}_suffixes"].items():
        pattern = f"(.{{2,}})(?:{suffix}|{without_diacritics(suffix)})({data[f'{kind}_endings']})"
        suffixes.append((suffix, re.compile(pattern, re.IGNORECASE), dropped))
    return suffixes


def _list_forms(name: str, gender: str, case: str) -> set[str]:
    """As a given name and as a surname, with either instrumental ending of a man's."""
    parts = inflect(f"{name} {name}".lower(), case, gender).split()
    if gender == "Masc" and case == "Ins" and not name.lower().endswith("a"):
        parts += [re.sub("[oe]m$", ending, parts[0]) for ending in ("om", "em")]
    return set(parts)


@cache
def _given_names() -> dict[str, frozenset[str]]:
    lists = load_data("given_names")
    return {gender: frozenset(plain_name(lists[gender]).split()) for gender in GENDERS}

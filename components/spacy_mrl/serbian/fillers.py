"""The gender that a word in the mask gives the person who is named."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from .alphabet import lookup_form
from .resources import load_data

_PIECE_MARK = "##"
_VOWELS = tuple("aeiou")
# Shorter words too often look like a form of some other word by chance.
_MIN_GUESSED_LENGTH = 5


@lru_cache(maxsize=50_000)
def filler_gender(word: str) -> str | None:
    """Either "Fem" or "Masc", or None for a word that doesn't tell. `##` marks a word piece.

    Nouns for people, adjectives and past participles count, and so do the possessives njen and
    njegov. Things, animals, proper names and other languages' words don't.
    """
    word = word.strip()
    form = lookup_form(word)
    if form.startswith(_PIECE_MARK):
        return _listed("pieces").get(form.removeprefix(_PIECE_MARK))
    if not word.islower():
        return None
    data = load_data("fillers")
    for gender, pattern in data["possessives"].items():
        if re.fullmatch(pattern, form):
            return gender
    if listed := _listed("nouns").get(form) or _listed("words").get(form):
        return listed
    if form in data["neutral"].split():
        return None
    for gender, endings in data["noun_endings"].items():
        if form.endswith(tuple(endings)):
            return gender
    return _participle_gender(form) or _adjective_gender(form)


def _participle_gender(form: str) -> str | None:
    if form.endswith("la"):
        return "Fem" if _is_verb_form(form, "active_Fem") else None
    if form.endswith(("ao", "eo", "io", "uo", "ro")):
        return "Masc" if _is_verb_form(form, "active_Masc") else None
    masculine = form.removesuffix("a")
    if masculine.endswith(("an", "en", "ut")) and _is_verb_form(masculine, "passive"):
        return "Masc" if form == masculine else "Fem"
    return None


def _is_verb_form(form: str, kind: str) -> bool:
    """Whether the lexicon has the form as a verb's, or has an infinitive that would give it."""
    infinitives = [
        form.removesuffix(ending) + infinitive_ending
        for ending, infinitive_ending in load_data("fillers")["participles"][kind]
        if form.endswith(ending) and len(form) >= _MIN_GUESSED_LENGTH
    ]
    return any(_lemmas().get(word, "").endswith(("ti", "ći")) for word in [form, *infinitives])


def _adjective_gender(form: str) -> str | None:
    if form not in _lemmas():
        return None
    if form.endswith(("a", "i")):
        gender = "Fem" if form.endswith("a") else "Masc"
        return gender if _is_adjective_stem(form[:-1]) else None
    # The last a of srećan drops out of its other forms, and the o of beo is an l there.
    stems = [re.sub("a(.)$", r"\1", form), re.sub("a?o$", "l", form), form]
    is_bare = not form.endswith(_VOWELS) or form.endswith(("ao", "eo", "io"))
    return "Masc" if is_bare and any(map(_is_adjective_stem, stems)) else None


def _is_adjective_stem(stem: str) -> bool:
    """The lexicon has no parts of speech, but only adjectives take these endings."""
    known = [stem + ending in _lemmas() for ending in ("og", "eg", "oj", "ih")]
    # -ih alone is also an aorist.
    return any(known[:-1]) if len(stem) >= _MIN_GUESSED_LENGTH else len(stem) > 1 and sum(known) > 1


@cache
def _listed(section: str) -> dict[str, str]:
    lists = load_data("fillers")[section]
    return {word: gender for gender, words in lists.items() for word in words.split()}


@cache
def _lemmas() -> Mapping[str, str]:
    """Forms of Bosnian, Croatian, Montenegrin and Serbian words, with their lemmas."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("hbs")

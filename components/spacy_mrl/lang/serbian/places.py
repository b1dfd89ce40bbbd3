"""Decline the names of places."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .resources import load_data


class Declension(NamedTuple):
    """Of one word. Its locative is its dative."""

    lemma: str
    is_adjective: bool
    gender: str
    number: str
    forms: Mapping[str, str]


def decline_place(name: str, *, is_native: bool) -> Iterator[list[Declension]]:
    """Each way in which the words of a name in Latin script may decline, the likeliest first."""
    *others, last = name.split()
    for rule in load_data("places")["nouns"]:
        if re.search(rule["pattern"], last.lower()) and (is_native or not rule.get("native")):
            noun = _decline_noun(last, rule)
            yield [*(_agree(word, noun) for word in others), noun]
            if not rule.get("or"):
                return


def _decline_noun(word: str, rule: Mapping[str, Any]) -> Declension:
    stem = whole = word[: len(word) - rule["drop"]]
    if rule.get("fleeting"):
        head, _, tail = word.rpartition("a")
        voiceless = {voiced: own for own, voiced in load_data("case_forms")["devoiced"].items()}
        stem = head[:-1] + (voiceless.get(head[-1], head[-1]) if tail in "ck" else head[-1])
        stem = stem.removesuffix("t") + tail if tail == "c" else stem + tail
    forms = [stem + ending if ending else whole for ending in rule["endings"]]
    return Declension(word, False, rule["gender"], rule.get("number", "Sing"), _name(word, forms))


def _agree(word: str, noun: Declension) -> Declension:
    """A word before the last is an adjective, or else stays as it is: Los Anđelesa."""
    data, stem = load_data("places"), word[:-1]
    nominative, endings = data["adjectives"][f"{noun.gender} {noun.number}"]
    if stem[-1:] in load_data("case_forms")["soft_consonants"] and noun.gender != "Fem":
        nominative, *endings = (re.sub("^o", "e", own) for own in (nominative, *endings))
    if word[-1] != nominative or not re.search(data["adjective"], stem.lower()):
        return noun._replace(lemma=word, forms=_name(word, [word] * len(endings)))
    lemma = stem.lower() + "i" * (stem.lower() not in data["short_adjectives"])
    forms = _name(word, [stem + ending for ending in endings])
    return Declension(lemma, True, noun.gender, noun.number, forms)


def _name(nominative: str, others: list[str]) -> dict[str, str]:
    forms = dict(zip(load_data("places")["cases"], others, strict=True))
    return forms | {"Nom": nominative, "Loc": forms["Dat"]}

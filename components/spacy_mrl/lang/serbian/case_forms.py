"""The nominatives that a word of a name may be a form of."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...word_caches import word_cache
from .resources import load_data

_MIN_STEM = 2
_ACRONYM = re.compile(r"(.+)-j?(?:a|e|i|u|om|em)", re.IGNORECASE)
_CLUSTER = re.compile(r"(.*[^aeiou])(nj|lj|[^aeiou])")


class Reading(NamedTuple):
    nominative: str
    is_adjective: bool
    genders: frozenset[str]
    number: str
    cases: frozenset[str]
    changes_stem: bool = False


@word_cache
def list_readings(word: str) -> tuple[Reading, ...]:
    """For a word in Latin script, the likelier first. The nominatives keep its capitals."""
    if acronym := _ACRONYM.fullmatch(word):
        return (Reading(acronym[1], False, frozenset(), "", frozenset()),)
    readings = []
    for ending, model in _list_endings():
        if word.lower().endswith(ending) and len(word) - len(ending) >= _MIN_STEM:
            stem = word[: len(word) - len(ending)]
            for i, changed in enumerate(_stems(stem, ending, model)):
                nominative = changed + model.nominative
                nominative = nominative.upper() if word.isupper() else nominative
                readings.append(model._replace(nominative=nominative, changes_stem=i > 0))
    return tuple(readings)


def paradigm_key(word: str) -> str:
    """The same for all of a word's forms, and for a few other words."""
    stem = acronym[1] if (acronym := _ACRONYM.fullmatch(word)) else word
    return stem.lower().translate(_devoice()).rstrip("aeiouyjmghkcst").replace("a", "")


def _stems(stem: str, ending: str, model: Reading) -> Iterator[str]:
    yield stem
    data, lower = load_data("case_forms"), stem.lower()
    if model.is_adjective:
        return
    if ending == "i" and model.nominative == "a" and lower[-1] in data["softened"]:
        yield stem[:-1] + data["softened"][lower[-1]]
    if not model.nominative and (cluster := _CLUSTER.fullmatch(lower)):
        head, last = stem[: cluster.end(1)], cluster[2]
        yield f"{head}a{last}"
        if last in "ck" and (voiced := data["devoiced"].get(head[-1].lower())):
            yield f"{head[:-1]}{voiced}a{last}"
    if model.number == "Plur" and ending == "a" and re.search("[^aeiou]a[^aeiou]$", lower):
        yield stem[:-2] + stem[-1]


@cache
def _list_endings() -> list[tuple[str, Reading]]:
    return [
        (ending, Reading(nominative, kind == "adjectives", _set(genders), number, _set(cases)))
        for kind in ("nouns", "adjectives")
        for genders, number, nominative, endings in load_data("case_forms")[kind]
        for ending, cases in endings.items()
    ]


@cache
def _devoice() -> dict[int, str]:
    return str.maketrans(
        {voiced: own for own, voiced in load_data("case_forms")["devoiced"].items()}
    )


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())

"""The list of names that the probe uses."""

import csv
from functools import cache
from typing import NamedTuple

from .alphabet import lookup_form
from .inflection import inflect
from .resources import DATA, load_data


class Name(NamedTuple):
    name: str
    original: str
    gender: str
    type: str
    """IND if no part inflects, DEC if some do, FUL if all do, SLV if of South Slavic origin."""


@cache
def listed_names() -> tuple[Name, ...]:
    lines = (DATA / "names.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return tuple(Name(**row) for row in rows)


def sample_names(size: int) -> list[Name]:
    """Names spread evenly over the list, so its types keep their shares. 0 means all of them."""
    names = listed_names()
    if not 0 < size < len(names):
        return list(names)
    return [names[(2 * i + 1) * len(names) // (2 * size)] for i in range(size)]


def find_name(mention: str) -> Name | None:
    """The listed name that this is a form of, in any case and either script."""
    return _forms().get(lookup_form(" ".join(mention.split())))


@cache
def _forms() -> dict[str, Name]:
    return {
        lookup_form(inflect(name.name, case, name.gender)): name
        for name in listed_names()
        for case in ("Nom", *load_data("declension")["cases"])
    }

"""The names that can be put into sentences in the place of others."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

_INVENTED = 0.3
"""The share of names that are made up. A network must not learn that every name is listed."""


class Names(NamedTuple):
    """Each is in its base form. One that is listed twice is drawn twice as often."""

    women: Sequence[str]
    men: Sequence[str]
    """With `women`, given names."""
    surnames: Sequence[str]
    places: Sequence[str]
    foreign_places: Sequence[str]

    def given(self, gender: str) -> Sequence[str]:
        return self.women if gender == "Fem" else self.men


def draw_name(pool: Sequence[str], chance: Random) -> str:
    """A listed name or, at times, the start of one with the end of another."""
    name, other = chance.choice(pool), chance.choice(pool)
    if chance.random() >= _INVENTED or " " in name + other or min(len(name), len(other)) < 5:
        return name
    return name[: len(name) // 2] + other[len(other) // 2 - 1 :]

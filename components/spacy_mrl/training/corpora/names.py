"""The names that can be put into sentences in the place of others."""

from collections.abc import Sequence
from typing import NamedTuple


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


def read_features(feats: str) -> dict[str, str]:
    return dict(feature.split("=") for feature in feats.split("|") if feature)


def write_features(features: dict[str, str]) -> str:
    return "|".join(sorted((f"{name}={value}" for name, value in features.items()), key=str.lower))

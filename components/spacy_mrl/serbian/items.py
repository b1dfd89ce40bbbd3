"""The masked sentences that the gender probe builds around a name."""

from typing import NamedTuple

from .inflection import inflect
from .resources import load_data


class Item(NamedTuple):
    text: str
    context: str
    """Either "low" or "high"."""
    group: str
    """The kind of a low-context template, or the case of the name in a high context."""


def probe_items(name: str, gender: str) -> list[Item]:
    """The study's 216 items for a name in the nominative."""
    data = load_data("probe")
    low = [
        Item(template.format(name=name), "low", kind)
        for kind, templates in data["low_context"].items()
        for template in templates
    ]
    high = [
        Item(
            f"{context} {ending}".format(name=name, inflected=inflect(name, case, gender), **local),
            "high",
            case,
        )
        for case, contexts in data["contexts"].items()
        for context in contexts
        for local in data["locals"]
        for ending in data["endings"]
    ]
    return low + high

"""A title such as ראש עיריית חיפה has a place in it, which one layer of entities can't show."""

from ....doc.biose import tags_to_spans
from ..labelling import Analysed, list_forms
from ..lexicon import Lexicon

_TITLE, _PLACE = "TTL", "GPE"
_LISTED = frozenset(["places", "foreign_places", "country"])
_CHANCE = 0.5
"""No network speaks for it."""


def note_places_in_titles(analysed: Analysed, lexicon: Lexicon) -> None:
    """Add them to the near misses, which redaction hides."""
    if f"E-{_TITLE}" not in analysed.ent_tags:
        return
    forms = list_forms(analysed.segments)
    for start, end, label in tags_to_spans(analysed.ent_tags):
        places = _find_places(forms[start:end], lexicon) if label == _TITLE else ()
        for i in (start + own for own in places if analysed.tags[start + own].pos == "PROPN"):
            others = (own for own in analysed.near_misses[i] if own[0] != _PLACE)
            analysed.near_misses[i] = (*others, (_PLACE, _CHANCE))


def _find_places(forms: list[str], lexicon: Lexicon) -> set[int]:
    labels = [
        {label for _, own in found for label in own} for found in lexicon.list_readings(forms)
    ]
    places = {i for i, own in enumerate(labels) if own & _LISTED and "NOUN" not in own}
    for i in range(1, len(forms) - 1):
        if "start of a place" in labels[i] and "rest of a place" in labels[i + 1]:
            places |= {i, i + 1}
    return places

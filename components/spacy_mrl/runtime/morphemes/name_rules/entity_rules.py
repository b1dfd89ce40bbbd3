"""What spelling and lists of words say of entities, where training has misled a network."""

from collections.abc import Sequence
from itertools import accumulate, compress

import numpy

from ....lang.hebrew import people as hebrew
from ....lang.naming import load_naming
from ....lang.serbian import people as serbian
from ...entity_tags import OUTSIDE, EntityTags
from ..lexicon import Lexicon
from ..spelling_rules import list_entity_places

_GIVEN_NAME_AS_PLACE = -3.0
"""In log-odds, chosen on dev. The lexicon has a town for many a given name."""


class EntityRules:
    def __init__(self, tags: EntityTags, lexicon: Lexicon) -> None:
        self._tags, self._lexicon = tags, lexicon
        self._is_person = numpy.array([name[2:] == "PER" for name in tags.names])
        self._is_lone_place = numpy.array(tags.names) == "S-LOC"

    def apply(
        self, emissions: numpy.ndarray, forms: Sequence[str], lengths: Sequence[int], lang: str
    ) -> None:
        """Change the scores of tags in place, for chunks that lie end to end."""
        for i in [i for i, form in enumerate(forms) if not form.isalpha()]:
            if places := list_entity_places(forms[i]):
                emissions[i, [tag[0] not in places for tag in self._tags.names]] = -numpy.inf
        if not {"PER", "LOC"} <= set(self._tags.labels):  # it has a scheme of its own
            return
        starts = list(accumulate(lengths, initial=0))
        for i, length in zip(starts, lengths, strict=False):
            if length > 1 and _opens_with_greeting(forms[i : i + min(length, 3)], lang):
                emissions[i, OUTSIDE + 1 :] = emissions[i + 1, OUTSIDE] = -numpy.inf
        if lang == "sr":
            self._read_capitals(emissions, forms, set(starts))

    def _read_capitals(
        self, emissions: numpy.ndarray, forms: Sequence[str], starts: set[int]
    ) -> None:
        capitalised = set(compress(range(len(forms)), map(str.istitle, forms)))
        followed = {i for i in capitalised if i + 1 in capitalised and i + 1 not in starts}
        for i in capitalised:
            if serbian.is_likelier_person(forms[i], "" if i in starts else forms[i - 1]):
                emissions[i, self._is_lone_place] += _GIVEN_NAME_AS_PLACE
        for i in followed:
            if i + 1 in followed and serbian.is_inhabitant(*forms[i : i + 2]):
                emissions[i, self._is_person] = -numpy.inf
            elif i in starts and self._is_part_of_place(forms[i + 1]):  # Novi Sad je
                emissions[i + 1, OUTSIDE] = -numpy.inf

    def _is_part_of_place(self, word: str) -> bool:
        (readings,) = self._lexicon.list_readings([word.lower()])
        return any("part of a place" in labels for _, labels in readings)


def _opens_with_greeting(words: Sequence[str], lang: str) -> bool:
    """And a given name. שלום is one too, so it is a greeting only if no surname may follow."""
    first, second, *rest = words
    if first.lower() not in load_naming(lang).greetings or second.islower():
        return False
    is_name = hebrew.list_given_genders if lang == "he" else serbian.list_given_names
    return bool(is_name(second)) and not (is_name(first) and rest and rest[0][0].isalpha())

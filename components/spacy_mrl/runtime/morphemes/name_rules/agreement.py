"""The words of one person's name have one gender, which a tagger chooses for each word alone."""

from collections.abc import Sequence

import numpy

from ....doc.biose import tags_to_spans
from ....doc.morpheme import Tags

_GENDERS = ("Gender=Masc", "Gender=Fem")


class NameAgreement:
    def __init__(self, choices: Sequence[Tags]) -> None:
        marks = [[t.pos == "PROPN" and own in t.feats for t in choices] for own in _GENDERS]
        self._has_gender = numpy.array(marks)
        self._genders = (self._has_gender.T @ [1, 2]).tolist()
        """For each choice, 1 or 2 if it has one of them."""
        self._adjectives = {i for i, tags in enumerate(choices) if tags.pos == "ADJ"}
        self._adverbs = {i for i, tags in enumerate(choices) if tags.pos == "ADV"}
        self._is_proper = numpy.array([tags.pos == "PROPN" for tags in choices])

    def join_names(self, choices: Sequence[int], ent_tags: list[str], ends: set[int]) -> None:
        """Two one-word names in a row are one person's, or one place's if the first is an
        adjective, unless a chunk ends between them.
        """
        for i in [i for i, tag in enumerate(ent_tags[:-1]) if tag[0] == "S" and i + 1 not in ends]:
            tag, (first, second) = ent_tags[i], choices[i : i + 2]
            is_person = tag == "S-PER" and self._genders[first] and self._genders[second]
            if ent_tags[i + 1] == tag and (
                is_person or (tag == "S-LOC" and first in self._adjectives)
            ):
                ent_tags[i : i + 2] = f"B{tag[1:]}", f"E{tag[1:]}"

    def find_adverbs(self, choices: Sequence[int], ent_tags: Sequence[str]) -> list[int]:
        """Those that end a place's name, and so are none: Novi Sad."""
        ends = (i for i, tag in enumerate(ent_tags) if tag == "E-LOC")
        return [i for i in ends if choices[i] in self._adverbs]

    def choose_proper(self, log_chances: numpy.ndarray) -> numpy.ndarray:
        return numpy.where(self._is_proper, log_chances, -numpy.inf).argmax(axis=1)

    def find_disagreeing(self, choices: Sequence[int], ent_tags: Sequence[str]) -> list[list[int]]:
        """For each name whose words have both genders, the places of those words."""
        if not self._has_gender.any():
            return []
        people = (range(start, end) for start, end, own in tags_to_spans(ent_tags) if own == "PER")
        names = ([i for i in places if self._genders[choices[i]]] for places in people)
        return [name for name in names if len({self._genders[choices[i]] for i in name}) > 1]

    def choose(self, log_chances: numpy.ndarray) -> numpy.ndarray:
        """For the words of one name, the best choices of the gender that is likelier for all."""
        scores = numpy.where(self._has_gender[:, None], log_chances, -numpy.inf)
        return scores[numpy.logaddexp.reduce(scores, axis=2).sum(axis=1).argmax()].argmax(axis=1)

"""From a CRF's scores to BIOSE tags that always form whole entities."""

from collections.abc import Sequence
from itertools import pairwise

import numpy

from ..doc.biose import can_follow, tag_set
from .arrays import place_rows

OUTSIDE = 0


class EntityTags:
    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = list(labels)
        self.names = names = tag_set(labels)
        self.numbers = {tag: i for i, tag in enumerate(names)}
        self.label_marks = numpy.array([[tag[2:] == own for own in labels] for tag in names], float)
        self.allowed = numpy.array([[can_follow(before, tag) for tag in names] for before in names])
        self._closing = numpy.flatnonzero(self.allowed[:, OUTSIDE])
        self._opening = numpy.flatnonzero(self.allowed[OUTSIDE])
        going_on = numpy.flatnonzero(~self.allowed[OUTSIDE])
        self._inside = going_on, self.allowed.T[going_on].nonzero()[1].reshape(-1, 2).T

    def decode(
        self, emissions: numpy.ndarray, transitions: numpy.ndarray, lengths: Sequence[int]
    ) -> list[str]:
        """The best well-formed tags of sequences that lie end to end, by Viterbi."""
        owners, steps = place_rows(sizes := numpy.array(lengths))
        scores = numpy.zeros((sizes.max(), len(self.names), len(sizes)), dtype=numpy.float32)
        scores[steps, :, owners] = emissions
        transitions = numpy.where(self.allowed, transitions, -numpy.inf)
        scores[0] += transitions[OUTSIDE, :, None]
        # Any tag that ends an entity, or O, may come before one that opens one, or O. Only its own
        # label's B or I comes before an I or an E.
        closing, opening, going_on, before = self._closing, self._opening, *self._inside
        across, within = transitions[closing][:, opening, None], transitions[before, going_on, None]
        for earlier, later in pairwise(scores):
            later[opening] += (earlier[closing, None] + across).max(axis=0)
            later[going_on] += (earlier[before] + within).max(axis=0)
        # The best tag before another is found on the way back, for the chosen one alone.
        paths = numpy.full((len(scores) + 1, len(sizes)), OUTSIDE)
        for step in reversed(range(len(scores))):
            best = (scores[step] + transitions[:, paths[step + 1]]).argmax(axis=0)
            paths[step] = numpy.where(step < sizes, best, OUTSIDE)
        return list(map(self.names.__getitem__, paths[steps, owners].tolist()))

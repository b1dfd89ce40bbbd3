"""From a CRF's scores to BIOSE tags that always form whole entities."""

from collections.abc import Sequence
from itertools import pairwise

import numpy

from ..doc.biose import can_follow, tag_set
from .arrays import place_rows

OUTSIDE = 0


class EntityTags:
    def __init__(self, labels: Sequence[str]) -> None:
        self.names = names = tag_set(labels)
        self.allowed = numpy.array([[can_follow(before, tag) for tag in names] for before in names])

    def decode(
        self, emissions: numpy.ndarray, transitions: numpy.ndarray, lengths: Sequence[int]
    ) -> list[str]:
        """The best well-formed tags of sequences that lie end to end, by Viterbi."""
        owners, steps = place_rows(sizes := numpy.array(lengths))
        scores = numpy.zeros((sizes.max(), len(self.names), len(sizes)), dtype=numpy.float32)
        scores[steps, :, owners] = emissions
        transitions = numpy.where(self.allowed, transitions, -numpy.inf)
        scores[0] += transitions[OUTSIDE, :, None]
        for earlier, later in pairwise(scores):
            later += (earlier[:, None] + transitions[:, :, None]).max(axis=0)
        # The best tag before another is found on the way back, for the chosen one alone.
        paths = numpy.full((len(scores) + 1, len(sizes)), OUTSIDE)
        for step in reversed(range(len(scores))):
            best = (scores[step] + transitions[:, paths[step + 1]]).argmax(axis=0)
            paths[step] = numpy.where(step < sizes, best, OUTSIDE)
        return list(map(self.names.__getitem__, paths[steps, owners].tolist()))

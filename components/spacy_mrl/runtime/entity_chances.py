"""How likely a CRF holds each mention that it gave, and each label that it passed over."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ..doc.biose import tags_to_spans
from .arrays import place_rows
from .entity_tags import OUTSIDE, EntityTags

_LEAST_NEAR_MISS = 0.01
_LEAST_LOG_WEIGHT = -200.0
"""No tag's weight is 0, so that each step's sum can be divided by."""

NearMisses = tuple[tuple[str, float], ...]
"""Labels that a word didn't get, each with the probability that it is in such an entity."""


class Chances(NamedTuple):
    """Each has a value a word."""

    confidences: list[float]
    """For a mention's first word, the probability of its span and label. Otherwise 0."""
    near_misses: list[NearMisses]


def find_chances(
    tags: EntityTags,
    emissions: numpy.ndarray,
    transitions: numpy.ndarray,
    lengths: Sequence[int],
    chosen: Sequence[str],
) -> Chances:
    """By the forward-backward algorithm, for sequences that lie end to end."""
    links = numpy.exp(transitions.astype(float)) * tags.allowed
    forward, backward, ahead = _sum_paths(emissions, links, numpy.array(lengths))
    marginals = forward * ahead
    marginals /= marginals.sum(axis=1, keepdims=True)
    path = numpy.fromiter(map(tags.numbers.__getitem__, chosen), int, len(chosen))
    confidences = [0.0] * len(path)
    for start, end, _ in tags_to_spans(chosen):
        chance = marginals[start, path[start]]
        for i in range(start + 1, end):  # the probability of each tag, given the one before
            chance *= links[path[i - 1], path[i]] * backward[i, path[i]] / ahead[i - 1, path[i - 1]]
        confidences[start] = float(chance)
    by_label = marginals @ tags.label_marks
    by_label[tags.label_marks[path] > 0] = 0
    near_misses: list[NearMisses] = [()] * len(path)
    words, labels = (by_label >= _LEAST_NEAR_MISS).nonzero()
    for i, label, chance in zip(words, labels, by_label[words, labels].tolist(), strict=True):
        near_misses[i] += ((tags.labels[label], chance),)
    return Chances(confidences, near_misses)


def _sum_paths(
    emissions: numpy.ndarray, links: numpy.ndarray, sizes: numpy.ndarray
) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
    """For each word and tag, the weight of the paths up to it, from it, and after it.

    Both directions go in one loop, and each step is scaled to a sum of 1.
    """
    owners, steps = place_rows(sizes)
    steps_back = sizes[owners] - 1 - steps
    scores = (emissions - emissions.max(axis=1, keepdims=True)).astype(float)
    sums = numpy.ones((sizes.max(), 2, len(sizes), len(links)))
    sums[steps, 0, owners] = sums[steps_back, 1, owners] = numpy.exp(scores.clip(_LEAST_LOG_WEIGHT))
    both_ways = numpy.stack([links, links.T])
    reached = both_ways[:, OUTSIDE, None]
    for step in sums:
        step *= reached
        step /= step.sum(axis=2, keepdims=True)
        reached = step @ both_ways
    backward = sums[steps_back, 1, owners]
    ahead = numpy.roll(backward, -1, axis=0) @ links.T
    ahead[steps_back == 0] = links[:, OUTSIDE]
    return sums[steps, 0, owners], backward, ahead

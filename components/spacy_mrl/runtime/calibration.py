"""Turn a network's probabilities into how often such mentions are right: Platt scaling."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy

_EDGE = 1e-6
_PRIOR = 0.5
_LABEL_PRIOR = 8.0
"""The precision of a Gaussian prior, which holds a rare label's offset near 0."""
_NEWTON_STEPS = 25
_BINS = 10


class Judged(NamedTuple):
    """A mention that was found."""

    label: str
    confidence: float
    is_right: bool


class Calibration(NamedTuple):
    """A line over the log-odds, with an offset for each label."""

    slope: float = 1.0
    intercept: float = 0.0
    offsets: Mapping[str, float] = {}

    def __call__(self, label: str, chance: float) -> float:
        score = self.slope * _log_odds(chance) + self.intercept + self.offsets.get(label, 0.0)
        return 1 / (1 + math.exp(-score))

    @classmethod
    def fit(cls, mentions: Sequence[Judged]) -> Self:
        labels = sorted({mention.label for mention in mentions})
        inputs = numpy.array(
            [[_log_odds(m.confidence), 1, *(m.label == own for own in labels)] for m in mentions]
        )
        truth = numpy.array([mention.is_right for mention in mentions])
        precisions = numpy.array([_PRIOR, _PRIOR, *[_LABEL_PRIOR] * len(labels)])
        weights = numpy.zeros(len(precisions))
        for _ in range(_NEWTON_STEPS):
            chances = 1 / (1 + numpy.exp(-inputs @ weights))
            gradient = inputs.T @ (chances - truth) + precisions * weights
            curvature = (inputs.T * chances * (1 - chances)) @ inputs + numpy.diag(precisions)
            weights -= numpy.linalg.solve(curvature, gradient)
        slope, intercept, *offsets = weights.round(3).tolist()
        return cls(slope, intercept, dict(zip(labels, offsets, strict=True)))


def calibration_error(mentions: Sequence[Judged]) -> float:
    """The expected calibration error, over ten bins of equal width."""
    confidences, truth = numpy.array([mention[1:] for mention in mentions], dtype=float).T
    bins = numpy.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(abs(numpy.bincount(bins, confidences - truth)).sum() / len(mentions))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))

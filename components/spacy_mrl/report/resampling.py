"""Intervals and paired tests, from each sentence's or each name's counts."""

import zlib
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy

from ..probes.statistics import RESAMPLES, Interval, percentiles


class Counts(NamedTuple):
    """One run's counts for one score."""

    units: tuple[Hashable, ...]
    values: numpy.ndarray
    """For each unit and each class, how many were right, wrong and missed."""
    measure: str = "f"
    """Precision, recall or F1, as p, r or f. The score is its mean over the classes."""

    def score(self, sums: numpy.ndarray) -> Any:
        right, wrong, missed = numpy.moveaxis(sums, -1, 0)
        share = {"p": 1, "r": 0, "f": 0.5}[self.measure]
        totals = right + share * wrong + (1 - share) * missed
        return (right / numpy.maximum(totals, 1e-12)).mean(axis=-1)

    def keep(self, units: Sequence[Hashable]) -> "Counts":
        places = {unit: i for i, unit in enumerate(self.units)}
        return Counts(tuple(units), self.values[[places[unit] for unit in units]], self.measure)


class Difference(NamedTuple):
    value: float
    interval: Interval
    p: float


def find_interval(runs: Sequence[Counts]) -> Interval:
    """Of the runs' mean. Those with the same test set get the same draws of it."""
    if any(len(run.units) < 2 for run in runs):
        return None
    return percentiles(_resample(runs))


def compare(first: Sequence[Counts], second: Sequence[Counts]) -> Difference | None:
    """First minus second, on the units that they share, or None if they can't be paired.

    `p` is the share of random swaps of each unit's two outcomes that differ at least as much.
    """
    if len(first) != len(second):
        return None
    pairs = []
    for a, b in zip(first, second, strict=True):
        in_b = set(b.units)
        if len(shared := [unit for unit in a.units if unit in in_b]) < 2:
            return None
        pairs.append((a.keep(shared), b.keep(shared)))
    seen, swapped = [], []
    for a, b in pairs:
        sum_a, sum_b = a.values.sum(axis=0), b.values.sum(axis=0)
        moved = numpy.tensordot(_draws(a.units)[1], b.values - a.values, 1)
        seen.append(a.score(sum_a) - b.score(sum_b))
        swapped.append(a.score(sum_a + moved) - b.score(sum_b - moved))
    value = float(numpy.mean(seen))
    n_as_large = (abs(numpy.mean(swapped, axis=0)) >= abs(value) - 1e-12).sum()
    draws = [_resample(side) for side in zip(*pairs, strict=True)]
    p = float((1 + n_as_large) / (1 + RESAMPLES))
    return Difference(value, percentiles(draws[0] - draws[1]), p)


def _resample(runs: Sequence[Counts]) -> Any:
    draws = [run.score(numpy.tensordot(_draws(run.units)[0], run.values, 1)) for run in runs]
    return numpy.mean(draws, axis=0)


@lru_cache(4)
def _draws(units: tuple[Hashable, ...]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """How often each unit is drawn in each resample, and whether it is swapped in each."""
    random, n = numpy.random.default_rng(zlib.crc32(ascii(units).encode())), len(units)
    drawn = random.multinomial(n, numpy.full(n, 1 / n), RESAMPLES)
    return drawn.astype("uint8"), random.integers(2, size=(RESAMPLES, n), dtype="uint8")

"""The bootstrap and a paired permutation test. The resampling unit is a sentence or a name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy
from scipy.stats import binomtest

from .records import Interval, NameScore

RESAMPLES = 2000


class Counts(NamedTuple):
    """One run's counts for one score."""

    resampling_units: tuple[Any, ...]
    values: numpy.ndarray
    """For each unit and class: how many were right, wrong and missed, or else hits and a total."""
    measure: str = "f"
    """p, r or f, or else "ratio". The score is its mean over the classes."""

    @classmethod
    def of_names(cls, names: Sequence[NameScore]) -> "Counts":
        # A name that two systems met in different numbers of items is not the same unit.
        values = numpy.array([(n.hits, n.total) for n in names], float).reshape(-1, 1, 2)
        return cls(tuple((n.name, n.total) for n in names), values, "ratio")

    def score(self, sums: numpy.ndarray | None = None) -> Any:
        """From sums over some units, or else over them all."""
        right, *others = numpy.moveaxis(self.values.sum(axis=0) if sums is None else sums, -1, 0)
        if self.measure == "ratio":
            with numpy.errstate(invalid="ignore"):  # a draw with no total has no score
                return (right / others[0]).mean(axis=-1)
        share = {"p": 1, "r": 0, "f": 0.5}[self.measure]
        totals = right + share * others[0] + (1 - share) * others[1]
        return (right / numpy.maximum(totals, 1e-12)).mean(axis=-1)

    @property
    def n_scored(self) -> int:
        """How many units have a say in the score."""
        idle = {"p": 2, "r": 1}.get(self.measure)
        values = self.values if idle is None else numpy.delete(self.values, idle, axis=2)
        return int(values.any(axis=(1, 2)).sum())

    def keep(self, kept: Sequence[Any]) -> "Counts":
        places = {unit: i for i, unit in enumerate(self.resampling_units)}
        return Counts(tuple(kept), self.values[[places[unit] for unit in kept]], self.measure)


class Difference(NamedTuple):
    value: float
    interval: Interval
    p: float


def find_interval(runs: Sequence[Counts], minus: Sequence[Counts] = ()) -> Interval:
    """Of the runs' mean, less that of any others. Runs on the same units share their draws."""
    sets = list(dict.fromkeys(run.resampling_units for run in (*runs, *minus)))
    if min(map(len, sets)) < 2:
        return None
    draws = dict(zip(sets, draw_resamples(*map(len, sets)), strict=True))

    def resample(side: Sequence[Counts]) -> Any:
        scores = [r.score(numpy.tensordot(draws[r.resampling_units], r.values, 1)) for r in side]
        return numpy.mean(scores, axis=0) if side else 0

    low, high = percentiles(resample(runs) - resample(minus))
    if not minus and low == high and low in (0, 1):
        return _wilson(low, min(run.n_scored for run in runs))
    return low, high


def compare(first: Sequence[Counts], second: Sequence[Counts]) -> Difference | None:
    """First minus second, on the units that they share, or None if they can't be paired.

    `p` is the share of random swaps of each unit's two outcomes that differ at least as much.
    """
    if len(first) != len(second):
        return None
    pairs = []
    for a, b in zip(first, second, strict=True):
        if len(shared := sorted({*a.resampling_units} & {*b.resampling_units})) < 2:
            return None
        pairs.append((a.keep(shared), b.keep(shared)))
    sets = list(dict.fromkeys(a.resampling_units for a, _ in pairs))
    swaps = dict(zip(sets, _draw_swaps(*map(len, sets)), strict=True))
    swapped = []
    for a, b in pairs:
        moved = numpy.tensordot(swaps[a.resampling_units], b.values - a.values, 1)
        swapped.append(
            a.score(a.values.sum(axis=0) + moved) - b.score(b.values.sum(axis=0) - moved)
        )
    value = float(numpy.mean([a.score() - b.score() for a, b in pairs]))
    n_as_large = (abs(numpy.mean(swapped, axis=0)) >= abs(value) - 1e-12).sum()
    p = float((1 + n_as_large) / (1 + RESAMPLES))
    return Difference(value, find_interval(*zip(*pairs, strict=True)), p)


@lru_cache(4)
def draw_resamples(*sizes: int) -> list[numpy.ndarray]:
    """For each of these independent sets, how often each unit is drawn in each resample."""
    random = numpy.random.default_rng(0)
    picks = (random.integers(n, size=(RESAMPLES, n)) for n in sizes)
    return [numpy.array([numpy.bincount(r, minlength=len(r)) for r in p], "uint8") for p in picks]


def percentiles(draws: numpy.ndarray) -> tuple[float, float]:
    low, high = numpy.nanpercentile(draws, [2.5, 97.5])
    return float(low), float(high)


def _wilson(share: float, n_units: int) -> Interval:
    """Where every unit is right, or every one wrong, all resamples are alike."""
    if not n_units:
        return None
    found = binomtest(round(share * n_units), n_units).proportion_ci(method="wilson")
    return float(found.low), float(found.high)


@lru_cache(4)
def _draw_swaps(*sizes: int) -> list[numpy.ndarray]:
    random = numpy.random.default_rng(1)
    return [random.integers(2, size=(RESAMPLES, n), dtype="uint8") for n in sizes]

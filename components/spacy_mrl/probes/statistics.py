"""Intervals and tests that take the name as the unit, since its items are not independent."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy

RESAMPLES = 2000

Interval = tuple[float, float] | None
"""A 95% percentile interval, or None where there is but one name to draw."""


class NameScore(NamedTuple):
    name: str
    gender: str
    type: str
    hits: float
    total: float

    @property
    def rate(self) -> float:
        return self.hits / self.total


class Tallies:
    """Sums for each name, under the key of every score that they count towards."""

    def __init__(self) -> None:
        self._sums: dict[str, dict[tuple[str, str, str], list[float]]] = defaultdict(dict)

    def add(self, key: str, record: dict[str, Any], hits: float, total: float = 1) -> None:
        person = record["name"], record["gender"], record["type"]
        sums = self._sums[key].setdefault(person, [0, 0])
        sums[0] += hits
        sums[1] += total

    def by_name(self, key: str) -> list[NameScore]:
        return [NameScore(*person, *sums) for person, sums in self._sums.get(key, {}).items()]

    def summarise(self) -> dict[str, Any]:
        groups = {key: _columns(self.by_name(key)) for key in sorted(self._sums)}
        groups = {key: columns for key, columns in groups.items() if columns[1].any()}
        return {
            "scores": {key: float(_ratio(*columns)) for key, columns in groups.items()},
            "intervals": {key: _interval(_ratio, columns) for key, columns in groups.items()},
            "group_sizes": {key: len(columns[0]) for key, columns in groups.items()},
        }


def contrast(first: Sequence[NameScore], second: Sequence[NameScore]) -> dict[str, Any] | None:
    """How much higher one group of names scores than another."""
    if not first or not second:
        return None
    columns = _columns(first), _columns(second)
    random = numpy.random.default_rng(0)
    draws = [_resample(_ratio, part, random) for part in columns]
    return {
        "difference": float(_ratio(*columns[0]) - _ratio(*columns[1])),
        "interval": percentiles(draws[0] - draws[1]) if min(len(first), len(second)) > 1 else None,
    }


def paired_contrast(first: Sequence[NameScore], second: Sequence[NameScore]) -> dict[str, Any]:
    """The same, for two models on the same names in the same order."""

    def difference(*columns: numpy.ndarray) -> Any:
        return _ratio(*columns[:2]) - _ratio(*columns[2:])

    columns = [*_columns(first), *_columns(second)]
    return {"difference": float(difference(*columns)), "interval": _interval(difference, columns)}


def chi_square(groups: Sequence[Sequence[NameScore]]) -> dict[str, Any] | None:
    """The study's test of group against outcome. Taking items as independent, it overstates."""
    from scipy.stats import chi2_contingency

    sums = numpy.array([_columns(group).sum(axis=1) for group in groups])
    table = numpy.stack([sums[:, 0], sums[:, 1] - sums[:, 0]], axis=1)
    if not (table.sum(axis=0).all() and table.sum(axis=1).all()):
        return None
    test = chi2_contingency(table, correction=False)
    return {"statistic": float(test.statistic), "degrees": int(test.dof), "p": float(test.pvalue)}


def regress(weights: Sequence[float], rates: Sequence[float]) -> dict[str, Any]:
    """Pearson's r, with the least-squares line."""
    from scipy.stats import linregress, pearsonr

    if len(set(weights)) < 2 or len(set(rates)) < 2:
        return {"not_computed": "the frequencies or the scores are all the same"}
    line = linregress(weights, rates)
    interval = _interval(lambda x, y: pearsonr(x, y, axis=-1)[0], numpy.array([weights, rates]))
    fit = {"r": line.rvalue, "p": line.pvalue, "slope": line.slope, "intercept": line.intercept}
    return {key: float(value) for key, value in fit.items()} | {"interval": interval}


def _columns(scores: Sequence[NameScore]) -> numpy.ndarray:
    return numpy.array([(score.hits, score.total) for score in scores], float).reshape(-1, 2).T


def _ratio(hits: numpy.ndarray, totals: numpy.ndarray) -> Any:
    return hits.sum(axis=-1) / totals.sum(axis=-1)


def _interval(statistic: Callable[..., Any], columns: Any) -> Interval:
    if len(columns[0]) < 2:
        return None
    return percentiles(_resample(statistic, columns, numpy.random.default_rng(0)))


def _resample(statistic: Callable[..., Any], columns: Any, random: numpy.random.Generator) -> Any:
    picks = random.integers(len(columns[0]), size=(RESAMPLES, len(columns[0])))
    # A draw can be all alike, or have nothing to divide by. It then has no value, and is left out.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return statistic(*(column[picks] for column in columns))


def percentiles(draws: numpy.ndarray) -> Interval:
    low, high = numpy.nanpercentile(draws, [2.5, 97.5])
    return float(low), float(high)

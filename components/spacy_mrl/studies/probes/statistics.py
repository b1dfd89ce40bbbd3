"""Scores and tests that resample names or sentences, since the items of one are not independent."""

import math
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy
from scipy.stats import chi2_contingency, linregress, pearsonr

from ...formats.name_lists import TYPES, type_groups
from ...lang.serbian.alphabet import lookup_form
from ...text.normalisation import sentence_key
from ..results.items import NameItem, SentenceNameItem
from ..results.kinds import ProbeResult
from ..results.records import ChiSquare, Contrast, Correlation, NameScore
from ..results.resampling import Counts, draw_resamples, find_interval, percentiles

MIN_SEEN = 20
"""How many of a group's names the corpus must have for a line to mean anything."""

Frequencies = Mapping[str, int]
"""By `lookup_form`."""


_Sums = dict[tuple[str, str, str], list[float]]


class Tallies:
    """Sums for each name, under the key of every score that they count towards.

    Intervals resample the names or, with `by_sentence`, the sentences that they were put in.
    """

    def __init__(self, *, by_sentence: bool = False) -> None:
        self._names: dict[str, _Sums] = defaultdict(dict)
        self._units: dict[str, _Sums] = defaultdict(dict) if by_sentence else self._names

    def add(self, key: str, item: NameItem, hits: float, total: float = 1) -> None:
        rows = [self._names[key].setdefault((item.name, item.gender, item.type), [0, 0])]
        if self._units is not self._names and isinstance(item, SentenceNameItem):
            unit = _hash_sentence(item.source or item.text), "", ""
            rows.append(self._units[key].setdefault(unit, [0, 0]))
        for sums in rows:
            sums[0] += hits
            sums[1] += total

    def by_name(self, key: str) -> list[NameScore]:
        return _list_scores(self._names.get(key, {}))

    def by_unit(self, key: str) -> list[NameScore]:
        return _list_scores(self._units.get(key, {}))

    def summarise(self, contrasts: Mapping[str, tuple[str, str]]) -> ProbeResult:
        """`contrasts` has the two keys of each test."""
        groups = {key: Counts.of_names(self.by_unit(key)) for key in sorted(self._units)}
        groups = {key: counts for key, counts in groups.items() if counts.values[..., 1].any()}
        tests = {}
        for name, keys in contrasts.items():
            if all(sides := list(map(self.by_unit, keys))):
                is_by_name = self._units is self._names
                tests[name] = contrast(*sides) if is_by_name else _contrast_in_sentences(*sides)
                tests[name].chi_square = chi_square(sides)
        return ProbeResult(
            scores={key: float(counts.score()) for key, counts in groups.items()},
            intervals={key: find_interval([counts]) for key, counts in groups.items()},
            group_sizes={key: len(self._names[key]) for key in groups},
            tests=tests,
        )


def _list_scores(sums: _Sums) -> list[NameScore]:
    return [
        NameScore(name=name, gender=gender, type=name_type, hits=hits, total=total)
        for (name, gender, name_type), (hits, total) in sums.items()
    ]


@lru_cache(2**12)
def _hash_sentence(text: str) -> str:
    """The same in either script."""
    return sentence_key(text).hex()[:12]


def _contrast_in_sentences(*sides: Sequence[NameScore]) -> Contrast:
    """Two groups of names share some sentences, so both take the same draws of them all."""
    units = tuple(sorted({score.name for side in sides for score in side}))
    tables = ({score.name: (score.hits, score.total) for score in side} for side in sides)
    values = (numpy.array([[own.get(unit, (0, 0))] for unit in units], float) for own in tables)
    a, b = (Counts(units, own, "ratio") for own in values)
    interval = find_interval([a], [b]) if min(map(len, sides)) > 1 else None
    return Contrast(difference=a.score() - b.score(), interval=interval)


def contrast(first: Sequence[NameScore], second: Sequence[NameScore]) -> Contrast:
    """It is paired if both have the same names in the same order."""
    a, b = Counts.of_names(first), Counts.of_names(second)
    return Contrast(difference=a.score() - b.score(), interval=find_interval([a], [b]))


def chi_square(groups: Sequence[Sequence[NameScore]]) -> ChiSquare | None:
    """The study's test of group against outcome. Taking items as independent, it overstates."""
    hits, totals = numpy.array([Counts.of_names(g).values.sum(axis=0)[0] for g in groups]).T
    table = numpy.stack([hits, totals - hits], axis=1)
    if not (table.sum(axis=0).all() and table.sum(axis=1).all()):
        return None
    test = chi2_contingency(table, correction=False)
    return ChiSquare(statistic=test.statistic, degrees=int(test.dof), p=test.pvalue)


def log_frequency(name: str, counts: Frequencies) -> float:
    return math.log10(1 + counts.get(lookup_form(name), 0))


def correlate(scores: Sequence[NameScore], counts: Frequencies | None) -> dict[str, Correlation]:
    """Women's scores against their names' frequencies: for all of them, and for each type."""
    if counts is None:
        return {"all": Correlation(not_computed="no frequencies were given")}
    women = [score for score in scores if score.gender == "Fem"]
    groups = {
        g: [score for score in women if g in type_groups(score.type)] for g in ("all", *TYPES)
    }
    return {g: _regress(members, counts) for g, members in groups.items() if members or g == "all"}


def _regress(scores: Sequence[NameScore], counts: Frequencies) -> Correlation:
    x, y = [log_frequency(s.name, counts) for s in scores], [s.rate for s in scores]
    found = Correlation(names=len(scores), seen=sum(map(bool, x)))
    if found.seen < MIN_SEEN:
        found.not_computed = (
            f"the corpus has {found.seen} of these names, and {MIN_SEEN} are needed"
        )
    elif len(set(x)) < 2 or len(set(y)) < 2:
        found.not_computed = "the frequencies or the scores are all the same"
    else:
        found.slope, found.intercept, found.r, found.p, _ = map(float, linregress(x, y))
        draws = [numpy.repeat([x, y], row, axis=1) for row in draw_resamples(len(x))[0]]
        # A draw can be all alike. It then has no value, and is left out.
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            found.interval = percentiles(pearsonr(*numpy.stack(draws, axis=1), axis=-1)[0])
    return found

"""Intervals and paired tests, against scipy's."""

import numpy
import pytest
from scipy import stats

from spacy_mrl.studies.results.resampling import Counts, compare, find_interval


def counts(seed, n=200, skill=0.8, name="a"):
    right = numpy.random.default_rng(seed).binomial(10, skill, n)
    values = numpy.stack([right, (10 - right) // 2, 10 - right], axis=1)[:, None].astype(float)
    return Counts(tuple((name, i) for i in range(n)), values)


def f1(rows):
    right, wrong, missed = rows.sum(axis=0)[0]
    return 2 * right / (2 * right + wrong + missed)


@pytest.mark.parametrize("skill", [0.8, 0.79, 0.7])
def test_they_agree_with_scipy(skill):
    a, b = counts(0), counts(1, skill=skill)
    both, places = numpy.concatenate([a.values, b.values]), numpy.arange(200)

    def difference(first, second):
        return f1(both[first.astype(int)]) - f1(both[second.astype(int)])

    options = {"n_resamples": 4000, "rng": 0, "vectorized": False}
    samples = places, places + 200
    test = stats.permutation_test(samples, difference, permutation_type="samples", **options)
    paired = stats.bootstrap(samples, difference, paired=True, method="percentile", **options)
    alone = stats.bootstrap([places], lambda i: f1(both[i]), method="percentile", **options)
    found = compare([a], [b])
    assert found.value == pytest.approx(test.statistic)
    assert found.p == pytest.approx(test.pvalue, abs=0.04)
    assert found.interval == pytest.approx(paired.confidence_interval, abs=0.002)
    assert find_interval([a]) == pytest.approx(alone.confidence_interval, abs=0.002)


def test_a_system_does_not_differ_from_itself_and_other_test_sets_are_not_paired():
    assert compare([counts(0)], [counts(0)]) == (0, (0, 0), 1)
    assert compare([counts(0)], [counts(0, name="b")]) is None
    assert compare([counts(0)], [counts(0), counts(1)]) is None


def test_more_test_sets_narrow_an_interval_and_more_runs_on_one_do_not():
    def width(runs):
        low, high = find_interval(runs)
        return high - low

    assert width([counts(0)] * 4) == pytest.approx(width([counts(0)]))
    splits = [counts(0, name=name) for name in "abcd"]
    assert width(splits) == pytest.approx(width([counts(0)]) / 2, rel=0.1)

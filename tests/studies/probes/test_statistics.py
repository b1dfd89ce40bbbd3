from collections import Counter
from itertools import product

import numpy
import pytest
from scipy import stats

from spacy_mrl.studies.probes.statistics import Tallies, chi_square, contrast, correlate
from spacy_mrl.studies.results.items import SentenceNameItem
from spacy_mrl.studies.results.records import NameScore


def scores(hits, total=100, initial="n"):
    return [
        NameScore(name=f"{initial}{i}", gender="Fem", type="IND", hits=n, total=total)
        for i, n in enumerate(hits)
    ]


def interval(hits, repeats):
    tallies = Tallies()
    for score in scores(hits) * repeats:
        tallies.add("rate", score, score.hits, score.total)
    return tallies.summarise({}).intervals["rate"]


def test_an_interval_is_scipys_and_more_items_of_the_same_names_dont_narrow_it():
    hits = numpy.random.default_rng(1).integers(100, size=80)
    expected = stats.bootstrap([hits / 100], numpy.mean, method="percentile", random_state=0)
    assert interval(hits, 1) == pytest.approx(tuple(expected.confidence_interval), abs=0.006)
    assert interval(hits, 20) == pytest.approx(interval(hits, 1))
    assert interval([50], 20) is None


def test_pairing_finds_a_small_steady_lead_that_a_plain_contrast_cant():
    first, second = scores(range(2, 92, 3)), scores(range(0, 90, 3))
    assert contrast(first, second).interval == pytest.approx((0.02, 0.02))
    low, high = contrast(first, scores(range(0, 90, 3), initial="m")).interval
    assert low < 0 < 0.02 < high


def test_chi_square_by_the_textbook_formula():
    found = chi_square([scores([10, 20], 50), scores([50], 100)])
    assert found.statistic == pytest.approx(200 * (30 * 50 - 70 * 50) ** 2 / (100**2 * 80 * 120))
    assert chi_square([scores([0]), scores([0])]) is None


def test_a_line_needs_enough_names_with_a_frequency():
    listed = scores(range(30))
    counts = Counter({f"n{i}": 10**i - 1 for i in range(30)})
    line = correlate(listed, counts)["IND"]
    assert (line.r, line.slope) == pytest.approx((1, 0.01))
    few = correlate(listed, Counter(n1=5, n2=7))["all"]
    assert "r" not in few.as_json() and "has 2 of these names" in few.not_computed


def test_more_names_in_the_same_sentences_dont_narrow_an_interval():
    outcomes = numpy.random.default_rng(1).integers(2, size=40)

    def resample(n_names):
        tallies = Tallies(by_sentence=True)
        for name, (frame, hit) in product(range(n_names), enumerate(outcomes)):
            place = {"set": "", "start": 0, "end": 1, "case": "", "possible_cases": ()}
            item = SentenceNameItem(name=f"n{name}", type="", text="", source=f"s{frame}", **place)
            tallies.add("rate", item, int(hit))
        return tallies.summarise({}).intervals["rate"]

    expected = stats.bootstrap([outcomes], numpy.mean, method="percentile", random_state=0)
    assert resample(30) == pytest.approx(resample(1))
    assert resample(1) == pytest.approx(tuple(expected.confidence_interval), abs=0.03)

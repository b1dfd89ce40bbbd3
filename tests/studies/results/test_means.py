import pytest

from spacy_mrl.studies.results.kinds import MeanResult, Result


def test_the_mean_and_sample_deviation_are_given_for_scores_that_every_run_has():
    runs = [
        Result(scores={"ents_f": score, "ents_p": seed or None, "ents_per_type": {}})
        for seed, score in enumerate([0.7, 0.8, 0.9])
    ]
    mean = MeanResult.of("abc", runs)
    assert mean.scores == pytest.approx({"ents_f": 0.8})
    assert mean.standard_deviations == pytest.approx({"ents_f": 0.1})

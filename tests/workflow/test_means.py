import shutil
from types import SimpleNamespace

import pytest

from spacy_mrl.workflow.means import mean_step
from spacy_mrl.workflow.metrics import read_metrics, write_metrics
from spacy_mrl.workflow.runs import Run
from spacy_mrl.workflow.settings import load_settings
from tests.helpers import ROOT


def test_the_mean_and_sample_deviation_are_given_for_scores_that_every_run_has(
    tmp_path, monkeypatch
):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    (settings,) = load_settings(
        encoders="mbert",
        size="full",
        tuning="top",
        tasks="he-nemo",
        treebank="",
        lang="",
        seed="2,0,1",
    )
    runs = [Run(settings, "he-nemo", seed, "", None, None) for seed in settings.seeds]
    for run, score in zip(runs, [0.7, 0.8, 0.9], strict=True):
        scores = {"ents_f": score, "ents_p": run.seed or None, "ents_per_type": {}}
        write_metrics(run.name, settings, run.task, [run.seed], {"encoder": None, "scores": scores})
    steps = [SimpleNamespace(name=run.name) for run in runs]
    mean_step(settings, "he-nemo", "baseline", settings.seeds, steps).action()
    mean = read_metrics("he-nemo-baseline-seed0-1-2")
    assert mean["scores"] == pytest.approx({"ents_f": 0.8})
    assert mean["standard_deviations"] == pytest.approx({"ents_f": 0.1})

"""A project that a release's `init` wrote, with its own project.yml, tasks.yml and configs."""

import shutil
from pathlib import Path

import pytest

from tests.studies.workflow.projects import metrics, put_samples, run_workflow, shorten_baselines

pytestmark = pytest.mark.usefixtures("stored")


def test_its_workflows_run(request):
    shutil.copytree("tiny", "project/my encoder")
    put_samples(project := Path("project").resolve())
    shorten_baselines(project)
    tasks = project / "configs/tasks.yml"
    tasks.write_text(tasks.read_text("utf-8").replace("names: 8, men: 2", "names: 1, men: 1"))
    run_workflow(project)
    summary = metrics(project, "summary")
    # Since 0.4.0, the NER probe also has a tagger that learnt from English.
    n_rows = 7 if "0.3.0" in request.node.name else 8
    assert len(summary["scored"]) == n_rows and summary["not_run"] == []
    estimate = run_workflow(project, "estimate", encoders="my encoder")
    assert "he-nemo-morph my-encoder, baseline" in estimate
    # Until 0.4.0, project.yml had the quick size, which was never that of `paper`.
    assert estimate == run_workflow(project, "estimate", encoders="my encoder", size="full")

"""A project that a release's `init` wrote, with its own project.yml, tasks.yml and configs."""

import shlex
import shutil
from pathlib import Path

import pytest
from weasel.util import load_project_config

from tests.helpers import command, read_json
from tests.studies.workflow.projects import put_samples, run_with_spacy

pytestmark = pytest.mark.usefixtures("stored")


def test_its_workflows_run(monkeypatch, request):
    shutil.copytree("tiny", "project/my encoder")
    monkeypatch.chdir("project")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    put_samples(Path())
    tasks = Path("configs/tasks.yml")
    tasks.write_text(tasks.read_text("utf-8").replace("names: 8, men: 2", "names: 1, men: 1"))
    config = load_project_config(Path(), overrides={"vars.encoder": "my encoder"})
    scripts = {entry["name"]: entry["script"][0] for entry in config["commands"]}
    for name in config["workflows"]["evaluate"]:
        command(*shlex.split(scripts[name])[3:])
    summary = read_json("metrics/summary.json")
    # Since 0.4.0, the NER probe also has a tagger that learnt from English.
    n_rows = 7 if "0.3.0" in request.node.name else 8
    assert len(summary["scored"]) == n_rows and summary["not_run"] == []
    assert "he-nemo-morph my-encoder, baseline" in run_with_spacy(
        Path(), "estimate", encoders="my encoder"
    )

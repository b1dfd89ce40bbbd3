"""The variables reach `spacy-mrl step` as they were typed, on either system."""

import pytest
from weasel.util import load_project_config, split_command

from spacy_mrl.studies.workflow import commands
from spacy_mrl.studies.workflow.variables import Variables
from tests.helpers import ROOT, command


@pytest.mark.parametrize("is_windows", [False, True])
@pytest.mark.parametrize(
    "given",
    [
        {},
        {"encoder": "C:/my models/ana's", "seed": "0,1", "jobs": 2, "strict": True},
        {"treebank": r"D:\treebanks\new files", "entities": r".\bio\raw\files", "text": "ćuprija"},
    ],
)
def test_every_command_gets_them(given, is_windows, monkeypatch):
    received = []
    monkeypatch.setattr("weasel.util.commands.is_windows", is_windows)
    monkeypatch.setattr(commands, "run_stage", lambda stage, variables: received.append(variables))
    project = load_project_config(ROOT, overrides={f"vars.{k}": v for k, v in given.items()})
    for entry in project["commands"]:
        command(*split_command(entry["script"][0])[3:])
    assert received == [Variables(**given)] * len(project["commands"])

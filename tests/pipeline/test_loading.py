import json
from types import SimpleNamespace

import pytest
import spacy

from spacy_mrl import extras
from spacy_mrl.errors import MrlError
from tests.helpers import command

CLONE = {"url": "file:///my%20code", "dir_info": {}}
GIT = {"url": "https://example.org/mrl", "vcs_info": {"commit_id": "abc"}}


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        (CLONE, "file:///my%20code/pipelines/sr_mrl_sm"),
        (GIT, "'git+https://example.org/mrl@abc#subdirectory=pipelines/sr_mrl_sm'"),
        ({}, "./pipelines/sr_mrl_sm"),
    ],
)
def test_a_missing_pipeline_gets_the_command_that_installs_it(
    origin, address, monkeypatch, tmp_path
):
    record = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr(extras, "distribution", lambda name: record)
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    for arguments in (["annotate", "sr_mrl_sm"], ["export", "sr_mrl_sm", tmp_path]):
        with pytest.raises(MrlError) as caught:
            command(*arguments)
        assert str(caught.value).endswith(f"pip install {address}")

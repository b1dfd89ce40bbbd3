"""A pipeline that holds its heads alone, and names its encoder on the hub."""

import shutil

import pytest
import spacy
from thinc.api import Adam

from spacy_mrl import read_conllu
from spacy_mrl.errors import MrlError
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import (
    COMMIT,
    HEBREW,
    analysis,
    command,
    overfit,
    put_on_hub,
    save_tiny,
    untrained,
)

TEXT = "דנה נסעה לישראל."


@pytest.fixture
def heads(tiny_bert, tmp_path, monkeypatch):
    nlp = untrained("he", "mrl_morphemes", put_on_hub(tiny_bert, tmp_path / "hub", monkeypatch))
    overfit(nlp, read_conllu(HEBREW, nlp.vocab), steps=10)
    nlp.get_pipe("mrl_encoder").leave_on_hub()
    nlp.to_disk(tmp_path / "heads")
    return nlp


def test_it_stays_small_when_it_is_loaded_sourced_or_sent_as_bytes(heads, tmp_path):
    loaded = spacy.load(tmp_path / "heads")
    sourced = spacy.blank("he", config={"nlp": {"tokenizer": loaded.config["nlp"]["tokenizer"]}})
    for name in loaded.pipe_names:
        sourced.add_pipe(name, source=loaded)
    sourced.to_disk(tmp_path / "sourced")
    copied = spacy.util.load_model_from_config(heads.config).from_bytes(heads.to_bytes())
    for nlp in (loaded, spacy.load(tmp_path / "sourced"), copied):
        assert analysis(nlp(TEXT)) == analysis(heads(TEXT))
    assert [file.name for file in (tmp_path / "sourced/mrl_encoder").iterdir()] == ["cfg"]


def test_without_the_hub_it_says_what_to_fetch_but_an_export_or_a_tuned_copy_runs(heads, tmp_path):
    command("export", tmp_path / "heads", tmp_path / "int8", "--int8")
    tuned = spacy.load(tmp_path / "heads", config={"components.mrl_encoder.tuned_layers": "all"})
    examples = list(map(gold_token_example, read_conllu(HEBREW, tuned.vocab)))
    for _ in range(2):
        tuned.update(examples, sgd=Adam(0.01))
    tuned.to_disk(tmp_path / "tuned")
    shutil.rmtree(tmp_path / "hub")
    with pytest.raises(MrlError, match=f"hf download tests/tiny --revision {COMMIT}"):
        spacy.load(tmp_path / "heads")
    assert analysis(spacy.load(tmp_path / "tuned")(TEXT)) == analysis(tuned(TEXT))
    assert all(token._.morphemes for token in spacy.load(tmp_path / "int8")(TEXT))


def test_a_model_without_a_revision_is_not_left_on_the_hub(tiny_bert):
    with pytest.raises(MrlError, match="NAME@REVISION"):
        untrained("he", "mrl_morphemes", tiny_bert).get_pipe("mrl_encoder").leave_on_hub()


def load_over(folder, model):
    return spacy.load(folder, config={"components.mrl_encoder.model": str(model)})


def test_a_folder_takes_the_place_of_the_hub_and_is_saved_with_it(heads, tiny_bert, tmp_path):
    copy = shutil.copytree(tiny_bert, tmp_path / "my copy")
    shutil.rmtree(tmp_path / "hub")
    nlp = load_over(tmp_path / "heads", copy)
    assert analysis(nlp(TEXT)) == analysis(heads(TEXT))
    nlp.to_disk(tmp_path / "whole")
    shutil.rmtree(copy)
    assert analysis(spacy.load(tmp_path / "whole")(TEXT)) == analysis(heads(TEXT))


def test_a_folder_with_other_weights_or_none_is_refused(heads, tmp_path):
    with pytest.raises(MrlError, match="has other weights or wordpieces than tests/tiny"):
        load_over(tmp_path / "heads", save_tiny(tmp_path / "other", seed=1))
    with pytest.raises(MrlError, match="mistyped: it is neither a folder nor a model"):
        load_over(tmp_path / "heads", tmp_path / "mistyped")

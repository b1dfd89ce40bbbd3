"""Trained components inside other people's pipelines."""

import pytest
import spacy
from spacy.language import Language

from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import analysis, entities, save_tiny

TEXT = "דנה נסעה לישראל. הנשיא הגיע לבית הלבן."


@Language.component("merge_first_two")
def merge_first_two(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    return doc


@pytest.fixture
def trained(hebrew_folder):
    return spacy.load(hebrew_folder)


@pytest.mark.parametrize("place", ["before", "between"])
@pytest.mark.parametrize("theirs", ["tok2vec", "transformer", "mrl_encoder", "sentencizer"])
def test_another_encoder_changes_nothing(trained, theirs, place, tmp_path):
    other = save_tiny(tmp_path / "other", seed=1)
    configs = {"transformer": {"model": {"name": other}}, "mrl_encoder": {"model": other}}
    nlp = spacy.blank("he")
    nlp.add_pipe(theirs, name="theirs", config=configs.get(theirs, {}))
    nlp.initialize()
    nlp.add_pipe("mrl_encoder", source=trained, **{"first" if place == "between" else "last": True})
    nlp.add_pipe("mrl_morphemes", source=trained)
    nlp.to_disk(tmp_path / "combined")
    expected = analysis(trained(TEXT))
    assert analysis(nlp(TEXT)) == analysis(spacy.load(tmp_path / "combined")(TEXT)) == expected


def test_their_entities_stay_and_ours_are_added(serbian_folder):
    nlp, trained = spacy.blank("sr"), spacy.load(serbian_folder)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "Beograd", "id": "Q1"}])
    nlp.add_pipe("mrl_encoder", name="bert", source=trained)
    nlp.add_pipe("mrl_ner", source=trained)
    doc = nlp("Hilari Klinton je stigla u Beograd.")
    assert entities(doc) == [("Hilari Klinton", "PER"), ("Beograd", "CITY")]
    assert doc.ents[1].id_ == "Q1"


def test_retokenising_after_the_encoder_is_safe(trained):
    expected = analysis(trained(merge_first_two(trained.make_doc(TEXT))))
    trained.add_pipe("merge_first_two", after="mrl_encoder")
    assert analysis(trained(TEXT)) == expected


@pytest.mark.parametrize("has_wrong_encoder", [False, True])
def test_a_missing_encoder_raises_and_says_what_to_add(trained, has_wrong_encoder, tmp_path):
    trained(TEXT)
    nlp = spacy.blank("he")
    if has_wrong_encoder:
        nlp.add_pipe("mrl_encoder", config={"model": save_tiny(tmp_path, seed=1)})
    nlp.add_pipe("mrl_morphemes", source=trained)
    with pytest.raises(ValueError, match=r'add_pipe\("mrl_encoder", source=trained_nlp, before='):
        nlp(TEXT)


def test_training_leaves_the_encoder_as_it_was(trained, gold):
    checkpoint = trained.get_pipe("mrl_encoder").checkpoint
    before = checkpoint.fingerprint(), trained.get_pipe("mrl_morphemes").model.to_bytes()
    trained.update(list(map(gold_token_example, gold)), sgd=trained.resume_training(), drop=0.2)
    assert checkpoint.fingerprint() == before[0]
    assert trained.get_pipe("mrl_morphemes").model.to_bytes() != before[1]

"""A trained pipeline learns from entity labels alone."""

import json

import pytest
import spacy
from spacy.cli.train import train
from thinc.api import Adam, fix_random_seed

from spacy_mrl import make_example
from tests.helpers import ROOT, analysis, command, entities, write

TEXTS = ["דנה נסעה לישראל.", "משפחתו גרה בחיפה.", "הנשיא הגיע לבית הלבן."]
LABELS = [[], [(0, 5, "KIN")], [(1, 5, "TITLE")]]


def morphology(nlp):
    docs = nlp.pipe([*TEXTS, "הילדים ראו את הספרים שלהם בבית"])
    return [[m._replace(ent_tag="") for token in doc for m in token._.morphemes] for doc in docs]


def mentions(doc):
    return [(entity.text, entity.label) for entity in doc._.morpheme_ents]


def test_a_new_label_is_learnt_and_nothing_else_changes(parser_folder, tmp_path):
    fix_random_seed(0)
    nlp = spacy.load(parser_folder)
    before, first = morphology(nlp), analysis(nlp(TEXTS[0]))
    component = nlp.get_pipe("mrl_morphemes")
    assert (component.add_label("KIN"), component.add_label("KIN")) == (1, 0)
    assert "KIN" in component.labels and analysis(nlp(TEXTS[0])) == first
    examples = [make_example(nlp, *pair) for pair in zip(TEXTS, LABELS, strict=True)]
    optimizer = nlp.resume_training(sgd=Adam(0.005))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert morphology(loaded) == before
    assert mentions(loaded(TEXTS[1])) == [("משפחת", "KIN"), ("חיפה", "GPE")]
    assert ("נשיא", "TITLE") in mentions(loaded(TEXTS[2]))


def test_a_token_tagger_learns_one_too(serbian_folder):
    nlp = spacy.load(serbian_folder)
    examples, optimizer = [make_example(nlp, "Danas pada kiša.", [(0, 5, "DATE")])], Adam(0.01)
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    assert entities(nlp("Danas pada kiša.")) == [("Danas", "DATE")]


def test_morphemes_are_not_learnt_from_a_models_guess(parser_folder):
    nlp = spacy.load(parser_folder)
    examples = [make_example(nlp, TEXTS[1], LABELS[1])]
    with pytest.raises(ValueError, match="resume_training"):
        nlp.initialize(lambda: examples)


@pytest.fixture
def paths(parser_folder, tmp_path):
    records = [{"text": t, "label": own} for t, own in zip(TEXTS, LABELS, strict=True)]
    labelled = write(tmp_path / "labels.jsonl", "\n".join(map(json.dumps, records)))
    corpus = str(tmp_path / "labels.spacy")
    command("convert", labelled, "--segmenter", parser_folder, "-o", corpus)
    schedule = {"training.optimizer.learn_rate.total_steps": 60, "training.eval_frequency": 60}
    return {"paths.train": corpus, "paths.dev": corpus, **schedule}


def test_a_config_that_sources_the_pipeline_does_the_same(parser_folder, paths, tmp_path):
    overrides = paths | {"paths.pipeline": str(parser_folder)}
    train(ROOT / "configs/more-entities.cfg", tmp_path / "out", overrides=overrides)
    nlp = spacy.load(tmp_path / "out" / "model-best")
    assert morphology(nlp) == morphology(spacy.load(parser_folder))
    assert ("משפחת", "KIN") in mentions(nlp(TEXTS[1]))


def test_the_morpheme_ner_config_takes_flat_entities(tiny_bert, parser_folder, paths, tmp_path):
    overrides = paths | {"components.mrl_encoder.model": tiny_bert, "paths.cache": None}
    train(ROOT / "configs/morpheme-ner.cfg", tmp_path / "out", overrides=overrides)
    nlp = spacy.load(tmp_path / "out" / "model-best")
    nlp.add_pipe("mrl_morphemes", source=spacy.load(parser_folder), after="mrl_encoder")
    assert mentions(nlp(TEXTS[1])) == [("משפחת", "KIN")]

"""Teaching a ready pipeline adds to it, and damages nothing. The sentences are model-written."""

import pickle

import pytest
import spacy
from spacy.training import Example
from spacy.util import load_config, load_model_from_config
from thinc.api import fix_random_seed

from spacy_mrl import make_example, read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, ROOT, analysis, entities, mirrored

SERBIAN = [
    "Ministarka je razgovarala sa Milanom Petrovićem u Novom Sadu.",
    "Voz je stigao u Niš sa sat vremena zakašnjenja.",
    "Predlog je podržala i Evropska unija.",
    "Komšija je kupio hleb, a Jelena Marković mleko.",
    "Sastanak u Beogradu je odložen za petak.",
]


def teach(nlp, examples, steps=40):
    fix_random_seed(0)
    optimizer = nlp.resume_training()
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)


def found(nlp, texts):
    return [analysis(doc) for doc in nlp.pipe(texts)]


@pytest.fixture(scope="module")
def taught():
    nlp = spacy.load("sr_mrl_sm")
    before = found(nlp, SERBIAN)
    teach(nlp, [make_example(nlp, "Lekar je stigao u Beograd.", [(0, 5, "JOB")])], steps=150)
    return nlp, before


def test_a_label_from_one_sentence_is_found_there_and_changes_no_other(taught):
    nlp, before = taught
    assert entities(nlp("Lekar je stigao u Beograd.")) == [("Lekar", "JOB"), ("Beograd", "LOC")]
    assert entities(nlp("Njen otac je lekar.")) == [("lekar", "JOB")]
    assert found(nlp, SERBIAN) == before


def test_a_later_lesson_keeps_an_earlier_label_and_can_correct_a_known_one(taught, tmp_path):
    taught[0].to_disk(tmp_path)
    nlp, text = spacy.load(tmp_path), "Lekar navija za Niš i jede burek."
    assert entities(nlp(text)) == [("Lekar", "JOB"), ("Niš", "LOC")]
    teach(nlp, [make_example(nlp, text, [(16, 19, "ORG"), (27, 32, "FOOD")])], steps=80)
    assert entities(nlp(text)) == [("Lekar", "JOB"), ("Niš", "ORG"), ("burek", "FOOD")]
    assert found(nlp, SERBIAN) == taught[1]


def test_a_tree_with_a_new_tag_relation_and_label_is_learnt_and_the_rest_is_kept():
    nlp = spacy.load("sr_mrl_sm")
    before, doc = found(nlp, SERBIAN), nlp("Ej, sa grane je pala kruška!")
    (first,) = doc[0]._.morphemes
    doc[0]._.morphemes = [first._replace(pos="INTJ", tag="Ix", feats="Cry=Yes", dep="cry")]
    doc._.morpheme_ents = [(21, 27, "FRUIT")]
    teach(nlp, [gold_token_example(doc)], steps=150)
    again = nlp.from_bytes(nlp.to_bytes())(doc.text)
    assert (str(again[0].morph), again[0].dep_) == ("Cry=Yes", "cry")
    assert entities(again) == [("kruška", "FRUIT")] and "cry" in nlp.get_pipe("mrl_parser").labels
    assert found(nlp, SERBIAN) == before


def test_every_tree_of_a_treebank_that_it_has_not_met_can_be_learnt_from():
    nlp, path = spacy.load("he_mrl_sm"), "ud-hebrew-iahltknesset/he_iahltknesset-ud-dev.conllu"
    examples = list(map(gold_token_example, read_conllu(mirrored(path), nlp.vocab)[:30]))
    losses = nlp.update(examples, sgd=nlp.resume_training())
    assert losses["mrl_morphemes"] > 0 and losses["mrl_parser"] > 0


def test_a_token_tagger_learns_from_spacys_own_examples_too(serbian_folder):
    nlp, text = spacy.load(serbian_folder), "Danas pada kiša."
    teach(nlp, [Example.from_dict(nlp.make_doc(text), {"entities": [(0, 5, "DATE")]})], steps=150)
    assert entities(nlp(text)) == [("Danas", "DATE")]


def test_morphemes_without_tags_are_refused(parser_folder):
    nlp = spacy.load(parser_folder)
    doc = read_conllu(HEBREW, nlp.vocab)[0]
    doc[0]._.morphemes = [m._replace(pos="", tag="", feats="") for m in doc[0]._.morphemes]
    with pytest.raises(ValueError, match="make_example"):
        nlp.update([gold_token_example(doc)])


def test_entities_alone_leave_an_encoder_that_could_be_tuned_as_it_is(parser_folder):
    nlp = spacy.load(parser_folder, config={"components.mrl_encoder.tuned_layers": 1})
    before = nlp.get_pipe("mrl_encoder").id
    teach(nlp, [make_example(nlp, "משפחתו גרה בחיפה.", [(0, 5, "KIN")])], steps=3)
    assert nlp.get_pipe("mrl_encoder").id == before


@pytest.mark.parametrize("name", ["morphemes", "small", "ner", "textcat"])
def test_an_optimizer_from_a_config_with_a_warm_up_learns_at_once(name):
    nlp = load_model_from_config(load_config(ROOT / "configs" / f"{name}.cfg"), auto_fill=True)
    schedule = nlp.config["training"]["optimizer"]["learn_rate"]
    optimizer = nlp.resume_training()
    assert 0.001 <= optimizer.learn_rate <= 0.002
    optimizer.step_schedules()
    assert optimizer.learn_rate == pytest.approx(
        schedule["initial_rate"] / schedule["warmup_steps"]
    )


def test_a_pipeline_can_still_be_pickled(parser_folder):
    assert pickle.loads(pickle.dumps(spacy.load(parser_folder))).resume_training().learn_rate


def test_teaching_under_another_language_is_refused(serbian_folder):
    nlp, source = spacy.blank("he"), spacy.load(serbian_folder)
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    with pytest.raises(ValueError, match=r"--nlp\.lang sr"):
        nlp.update([make_example(nlp, "Danas pada kiša.", [(0, 5, "DATE")])])

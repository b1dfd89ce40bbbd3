import copy
import pickle

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_mrl import read_conllu
from spacy_mrl.errors import MrlError
from spacy_mrl.runtime.calibration import Calibration, Judged, calibration_error
from tests.helpers import HEBREW, command, read_records, write

TEXT = "דנה כהן נסעה לחיפה. יוסי חזר לירושלים."


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("he_mrl_sm")


def confidences(doc):
    return [entity._.confidence for entity in doc.ents]


def test_both_views_have_the_same_probability(nlp):
    doc = nlp(TEXT)
    assert len(doc.ents) == 4 and all(0.5 < own < 1 for own in confidences(doc))
    assert [entity.confidence for entity in doc._.morpheme_ents] == confidences(doc)
    assert confidences(doc._.morpheme_doc) == confidences(doc)


def test_it_does_not_depend_on_the_batch(nlp):
    together = next(iter(nlp.pipe([TEXT, "שלום", "הרכבת הגיעה לתחנה באיחור של שעה וחצי"])))
    assert confidences(together) == pytest.approx(confidences(nlp(TEXT)), abs=1e-4)


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab))


@pytest.mark.parametrize(
    "save",
    [
        through_docbin,
        copy.copy,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: Doc.from_docs([own.as_doc(copy_user_data=True) for own in doc.sents]),
        spacy.pipeline.functions.merge_entities,
    ],
)
def test_it_survives_saving_copying_and_merging(nlp, save):
    assert confidences(save(nlp(TEXT))) == confidences(nlp(TEXT))


def test_a_part_of_a_doc_has_it(nlp):
    doc = nlp(TEXT)
    assert confidences(list(doc.sents)[1].as_doc()) == confidences(doc)[2:]


def test_an_entity_that_is_not_ours_has_none(nlp):
    doc = nlp(TEXT)
    doc.ents = [Span(doc, 0, 1, "PER"), Span(doc, 3, 4, "ORG"), doc.ents[2]]
    assert [own is None for own in confidences(doc)] == [True, True, False]
    assert doc[:2]._.confidence is None and read_conllu(HEBREW)[0].ents[0]._.confidence is None


def test_a_tagger_of_tokens_gives_it(serbian_folder):
    doc = spacy.load(serbian_folder)("Marko živi u Novom Sadu .")
    assert doc.ents and all(0 < own <= 1 for own in confidences(doc))


def test_the_jsonl_has_it_and_gives_it_back(nlp, tmp_path):
    first, second = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    command("annotate", "he_mrl_sm", write(tmp_path / "in.txt", TEXT), "-o", first)
    command("convert", first, "-o", second)
    for (record,) in map(read_records, (first, second)):
        for name in ("ents", "morpheme_ents"):
            assert [row["confidence"] for row in record[name]] == confidences(nlp(TEXT))


def test_fitting_recovers_how_often_mentions_are_right():
    chance = numpy.random.default_rng(0)
    truths = chance.uniform(0.05, 0.95, 4000)
    said = truths**3 / (truths**3 + (1 - truths) ** 3)  # three times the log-odds
    mentions = [Judged("A", *own) for own in zip(said, chance.random(4000) < truths, strict=True)]
    fitted = Calibration.fit(mentions)
    assert fitted.slope == pytest.approx(1 / 3, abs=0.03)
    mended = [own._replace(confidence=fitted("A", own.confidence)) for own in mentions]
    assert calibration_error(mended) < 0.03 < 0.1 < calibration_error(mentions)


def test_a_calibration_is_saved_and_outlives_a_failed_one(tmp_path):
    nlp = spacy.load("he_mrl_sm", exclude=["mrl_parser"])
    component, wrong = nlp.get_pipe("mrl_morphemes"), nlp(TEXT)
    wrong.ents = []
    component.calibrate(nlp, [wrong] * 20)
    with pytest.raises(MrlError, match="finds no entity"):
        component.calibrate(nlp, [])
    nlp.to_disk(tmp_path)
    assert max(confidences(spacy.load(tmp_path)(TEXT))) < 0.2

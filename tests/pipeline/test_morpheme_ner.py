"""mrl_ner on segments, with nested entities."""

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, entities, overfit, untrained

TEXT = "הנשיא הגיע לבית הלבן."
OUTER, INNER = ("בית הלבן", "ORG"), [("הלבן", "FAC"), ("לבן", "PER")]
SETTINGS = {"unit": "morphemes", "nested": True, "overwrite": True}


def mentions(doc):
    return [(entity.text, entity.label) for entity in doc._.morpheme_ents]


@pytest.fixture(scope="module")
def nested_file(tmp_path_factory):
    text = HEBREW.read_text("utf-8")
    text = text.replace("8\tdet\t_\tbiose=I-ORG", "8\tdet\t_\tbiose=I-ORG|biose_inner=B-FAC", 1)
    text = text.replace("biose=E-ORG", "biose=E-ORG|biose_inner=E-FAC,S-PER", 1)
    path = tmp_path_factory.mktemp("nested") / "nested.conllu"
    path.write_text(text, "utf-8")
    return path


@pytest.fixture(scope="module")
def folder(tiny_bert, hebrew_folder, nested_file):
    nlp = untrained("he", "mrl_ner", tiny_bert, **SETTINGS)
    overfit(nlp, read_conllu(nested_file, nlp.vocab), steps=50)
    nlp.add_pipe("mrl_morphemes", source=spacy.load(hebrew_folder), before="mrl_ner")
    nlp.to_disk(nested_file.parent / "model")
    return nested_file.parent / "model"


def test_it_finds_entities_inside_entities_and_the_setting_hides_them(folder):
    doc = spacy.load(folder)(TEXT)
    assert mentions(doc) == [OUTER, *INNER] and entities(doc) == [("לבית הלבן", "ORG")]
    flat = spacy.load(folder, config={"components.mrl_ner.nested": False})
    assert mentions(flat(TEXT)) == mentions(flat(doc)) == [OUTER]


def test_it_is_scored_on_predicted_segments_or_on_gold_ones(folder, nested_file):
    nlp = spacy.load(folder)
    gold = read_conllu(nested_file, nlp.vocab)
    pipeline = nlp.evaluate(list(map(gold_token_example, gold)))
    nlp.disable_pipe("mrl_morphemes")
    oracle = nlp.evaluate([gold_token_example(doc, segments=True) for doc in gold])
    for key in ("morpheme_ents_f", "inner_ents_f", "nested_ents_f"):
        assert pipeline[key] == oracle[key] == pytest.approx(1)


def test_the_encoder_reads_the_segments_as_words(folder, monkeypatch):
    nlp = spacy.load(folder)
    encoder, read = nlp.get_pipe("mrl_encoder"), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda chunks: read.extend(chunks) or encode(chunks))
    nlp(TEXT)
    assert " ".join(read[-1]) == "ה נשיא הגיע ל ה בית ה לבן ."


def test_with_token_vectors_the_encoder_reads_the_text_as_it_is(tiny_bert, gold, monkeypatch):
    nlp = untrained("he", "mrl_ner", tiny_bert, unit="morphemes", token_vectors=True)
    overfit(nlp, read_conllu(HEBREW, nlp.vocab), steps=30)
    encoder, read = nlp.get_pipe("mrl_encoder"), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda chunks: read.extend(chunks) or encode(chunks))
    assert mentions(nlp(gold_token_example(gold[0], segments=True).predicted)) == [OUTER]
    assert read == [("הנשיא", "הגיע", "לבית", "הלבן", ".")]


def test_nested_entities_survive_saving_and_joining(folder, nested_file, tmp_path):
    nlp = spacy.load(folder)
    doc = nlp(TEXT)
    (tmp_path / "out.conllu").write_text(to_conllu(doc), "utf-8")
    saved = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    joined = Doc.from_docs([nlp("הוא כתב לנו מכתב."), nlp(""), nlp(TEXT)])
    for copy in (*read_conllu(tmp_path / "out.conllu"), *saved.get_docs(nlp.vocab), joined):
        assert mentions(copy) == [OUTER, *INNER]
    assert "".join(map(to_conllu, read_conllu(nested_file))) == nested_file.read_text("utf-8")


def test_a_new_analysis_leaves_none_stale_and_retokenising_loses_none(folder):
    nlp = spacy.load(folder)
    assert mentions(nlp(nlp(TEXT), disable=["mrl_ner"])) == [OUTER]
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:])
    assert mentions(doc) == mentions(nlp(TEXT))


def test_settings_that_cant_work_are_refused(folder, tiny_bert):
    with pytest.raises(ValueError, match='Set unit to "morphemes"'):
        untrained("he", "mrl_ner", tiny_bert, nested=True)
    with pytest.raises(ValueError, match="Put mrl_morphemes before it"):
        spacy.load(folder)(TEXT, disable=["mrl_morphemes"])

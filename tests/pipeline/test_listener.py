"""spaCy's own textcat over mrl_encoder."""

import pytest
import spacy

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, TEXTCAT, overfit, untrained

FILLER = "Ana " + "je " * 450
TEXTS = {
    "Ana je dobro": "good",
    "Ana je loše": "bad",
    FILLER + "dobro": "good",
    FILLER + "loše": "bad",
}


def labelled(nlp):
    docs = list(map(nlp.make_doc, TEXTS))
    for doc in docs:
        doc.cats = {label: float(label == TEXTS[doc.text]) for label in ("good", "bad")}
    return docs


@pytest.fixture(scope="module")
def nlp(tiny_bert, tmp_path_factory):
    nlp = untrained("sr", "textcat", tiny_bert, model=TEXTCAT)
    folder = tmp_path_factory.mktemp("textcat")
    overfit(nlp, labelled(nlp), steps=120).to_disk(folder)
    return spacy.load(folder)


def test_the_last_word_of_a_long_text_can_decide(nlp):
    assert {doc.text: max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(TEXTS)} == TEXTS


def test_the_batch_and_blank_texts_change_nothing(nlp):
    docs = list(nlp.pipe(["", " \n", "loše  je", "dobro"]))
    assert docs[2].cats == pytest.approx(nlp("loše  je").cats, abs=1e-3)
    assert set(nlp(" ").cats) == {"good", "bad"}


@pytest.mark.parametrize(("factory", "score"), [("tagger", "tag_acc"), ("ner", "ents_f")])
def test_other_stock_components_learn_from_it(tiny_bert, factory, score):
    nlp = untrained("he", factory, tiny_bert, model={"tok2vec": TEXTCAT["tok2vec"]})
    examples = list(map(gold_token_example, read_conllu(HEBREW, nlp.vocab)))
    overfit(nlp, [example.reference for example in examples], steps=60)
    assert nlp.evaluate(examples)[score] > 0.9


def test_without_its_encoder_it_raises_and_gives_no_zeros(nlp):
    with pytest.raises(ValueError, match="needs the encoder that it was trained with"):
        nlp("dobro", disable=["mrl_encoder"])
    bare = spacy.blank("sr")
    bare.add_pipe("textcat", config={"model": TEXTCAT})
    examples = list(map(gold_token_example, labelled(bare)))
    bare.initialize(lambda: examples)
    with pytest.raises(ValueError, match="needs an encoder before it"):
        bare.update(examples)

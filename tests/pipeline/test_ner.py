import pytest
import spacy

from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.pipeline.sentencizer import set_sentences
from tests.helpers import SERBIAN, SMALL, entities, overfit, untrained


def test_it_learns_its_training_data(serbian_folder):
    nlp = spacy.load(serbian_folder)
    gold = read_columns(SERBIAN, nlp.vocab)
    assert list(map(entities, nlp.pipe(doc.text for doc in gold))) == list(map(entities, gold))
    assert nlp.evaluate(list(map(gold_token_example, gold)))["ents_f"] == pytest.approx(1)
    assert nlp.get_pipe("mrl_ner").labels == ("LOC", "ORG", "PER")


def test_several_readers_with_a_gazetteer_learn_it_too(tiny_bert, tmp_path):
    model = {"@architectures": "spacy_mrl.EntityTagger.v2", "readers": 2, **SMALL}
    nlp = untrained("sr", "mrl_ner", tiny_bert, model=model)
    gold = read_columns(SERBIAN, nlp.vocab)
    overfit(nlp, gold, steps=50).to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(doc.text for doc in gold)
    assert list(map(entities, docs)) == list(map(entities, gold))


def test_an_entity_spans_the_white_space_inside_it(serbian_folder):
    doc = spacy.load(serbian_folder)("  Hilari \n Klinton je stigla u  Beograd.")
    assert entities(doc) == [("Hilari \n Klinton", "PER"), ("Beograd", "LOC")]
    assert len(list(set_sentences(doc).sents)) == 1


def test_a_corpus_without_entities_is_refused(tiny_bert):
    nlp = untrained("sr", "mrl_ner", tiny_bert)
    with pytest.raises(ValueError, match="training data has none"):
        nlp.initialize(lambda: [gold_token_example(nlp.make_doc("Pada kiša"))])


def test_initializing_without_an_encoder_says_what_to_add():
    nlp = spacy.blank("sr")
    nlp.add_pipe("mrl_ner")
    with pytest.raises(ValueError, match=r'add_pipe\("mrl_encoder"'):
        nlp.initialize(lambda: list(map(gold_token_example, read_columns(SERBIAN))))

import pytest
import spacy
import transformers

from spacy_mrl.doc.biose import tags_to_spans
from tests.helpers import entities, save_tiny

DSLIM = "dslim/bert-base-NER"
TAGGER = "AutoModelForTokenClassification"


def make_nlp(model):
    nlp = spacy.blank("en")
    nlp.add_pipe("mrl_pretrained_ner", config={"model": model})
    return nlp


@pytest.fixture(scope="module")
def dslim():
    return make_nlp(DSLIM)


@pytest.mark.hub
def test_entities_are_those_of_the_transformers_pipeline(dslim):
    reference = transformers.pipeline("ner", DSLIM, aggregation_strategy="first")
    for text in [
        "Wolfgang Schweinsteiger left Siemens for Ouagadougou.",
        "Angela Merkel met Anđelina Džoli in New York City.",
    ]:
        expected = [(text[e["start"] : e["end"]], e["entity_group"]) for e in reference(text)]
        assert entities(dslim(text)) == expected and len(expected) == 3


@pytest.mark.hub
def test_a_text_past_the_models_limit_is_tagged_to_its_end(dslim):
    doc = dslim(
        "It rained all day and nobody went out. " * 70 + "Then Angela Merkel flew to Paris."
    )
    assert entities(doc) == [("Angela Merkel", "PER"), ("Paris", "LOC")]


@pytest.mark.hub
def test_workers_do_not_hang_after_the_parent_has_run(dslim):
    texts = ["Angela Merkel flew to Paris.", "", "Siemens grew."]
    expected = list(map(entities, dslim.pipe(texts)))
    assert list(map(entities, dslim.pipe(texts, n_process=2, batch_size=1))) == expected


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "electra"])
def test_a_word_takes_the_label_of_its_first_piece(family, tmp_path):
    labels = dict(enumerate(["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]))
    model = save_tiny(tmp_path / "model", TAGGER, family, id2label=labels)
    words = ["Jelena", "je", "poznata", "glumica", "iz", "Novog", "Sada"]
    inputs = transformers.AutoTokenizer.from_pretrained(model)(
        words, is_split_into_words=True, return_tensors="pt"
    )
    best = getattr(transformers, TAGGER).from_pretrained(model)(**inputs).logits[0].argmax(1)
    tags = [labels[best[inputs.word_to_tokens(i).start].item()] for i in range(len(words))]
    make_nlp(model).to_disk(tmp_path / "saved")
    doc = spacy.load(tmp_path / "saved")(" ".join(words))
    assert [(e.start, e.end, e.label_) for e in doc.ents] == tags_to_spans(tags) != []


def test_a_checkpoint_without_a_tagging_head_is_refused(tiny_bert):
    with pytest.raises(ValueError, match="no trained token-classification head"):
        make_nlp(tiny_bert)("Marko")


def test_a_checkpoint_with_unnamed_labels_is_refused(tmp_path):
    with pytest.raises(ValueError, match="doesn't name its entity tags"):
        make_nlp(save_tiny(tmp_path, TAGGER, num_labels=3))("Marko")


def test_a_model_must_be_named():
    with pytest.raises(ValueError, match="needs a Hugging Face name or folder"):
        spacy.blank("en").add_pipe("mrl_pretrained_ner")

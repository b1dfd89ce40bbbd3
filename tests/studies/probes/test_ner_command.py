"""`spacy-mrl probe ner`."""

import pytest
import spacy
import transformers
from spacy.tokens import DocBin

from spacy_mrl.studies.probes.ner.taggers import CheckpointTagger
from tests.helpers import command, read_json, read_records, save_old_layout, save_tiny

LABELS = dict(enumerate(["O", "B-PER", "I-PER", "B-ORG", "I-ORG"]))
OUTCOMES = {
    "Peva Angela Merkel.": "right",
    "Peva Hilari Klinton.": "cut",
    "Peva Megan Markl.": "partial",
    "Peva Tejlor Svift.": "wrong_type",
    "Pada vlada Margaret Tačer.": "inside",
    "Peva Penelope Kruz.": "missed",
}
PATTERNS = {
    "PER": ["Angela Merkel", "Hilari", "Klinton", "Markl"],
    "ORG": ["Tejlor Svift", "vlada Margaret Tačer"],
}


@pytest.fixture(autouse=True)
def ruler(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_text("\n".join(OUTCOMES), "utf-8")
    command("probe", "mine", "corpus.txt", "-o", "real.jsonl")
    nlp = spacy.blank("sr")
    patterns = [{"label": key, "pattern": p} for key, texts in PATTERNS.items() for p in texts]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.to_disk("ruler")
    return nlp


def test_each_miss_is_classed():
    command("probe", "ner", "ruler", "--sentences", "real.jsonl")
    records = read_records("probes/sr-names-ruler.items.jsonl")
    assert {record["text"]: record["outcome"] for record in records} == OUTCOMES
    scores = read_json("probes/sr-names-ruler.json")["scores"]
    assert [scores[f"real_accuracy_{key}"] for key in ("all", "DEC", "IND")] == [1 / 6, 1, 0]


def test_the_model_is_given_the_chosen_script():
    command("probe", "ner", "ruler", "--sentences", "real.jsonl", "--script", "cyrillic")
    first = read_records("probes/sr-names-ruler.items.jsonl")[0]
    assert (first["text"][first["start"] : first["end"]], first["outcome"]) == (
        "Ангела Меркел",
        "missed",
    )


def test_a_pipeline_is_not_scored_on_its_training_sentences(ruler):
    DocBin(docs=[ruler("Пева Ангела Меркел .")]).to_disk("train.spacy")
    ruler.config["paths"]["train"] = "train.spacy"
    ruler.to_disk("ruler")
    output = command("probe", "ner", "ruler", "--sentences", "real.jsonl")
    assert "1 sentences that it was trained on are left out" in output
    assert read_json("probes/sr-names-ruler.json")["outcomes"]["real"]["right"] == 0


def test_names_that_training_had_in_any_case_are_scored_apart(ruler):
    doc = ruler.make_doc("Sa Angelom Merkel i Penelope Kruz")
    doc.ents = [doc.char_span(3, 17, "PER"), doc.char_span(20, 33, "PER")]
    DocBin(docs=[doc]).to_disk("train.spacy")
    ruler.config["paths"]["train"] = "train.spacy"
    ruler.to_disk("ruler")
    command("probe", "ner", "ruler", "--sentences", "real.jsonl")
    scores = read_json("probes/sr-names-ruler.json")["scores"]
    assert (scores["real_accuracy_seen"], scores["real_accuracy_unseen"]) == (1 / 2, 0)


@pytest.mark.parametrize("family", ["bert", "electra"])
@pytest.mark.parametrize(("decoding", "strategy"), [("first", "first"), ("every", "simple")])
def test_decodings_are_those_of_transformers(family, decoding, strategy):
    model = save_tiny("tagger", "AutoModelForTokenClassification", family, id2label=LABELS)
    reference = transformers.pipeline("ner", model, aggregation_strategy=strategy)
    expected = [[(e["start"], e["end"], e["entity_group"]) for e in reference(t)] for t in OUTCOMES]
    answers = CheckpointTagger(save_old_layout(model)).tag(list(OUTCOMES))
    assert [answer[decoding] for answer in answers] == expected and any(expected)


def test_a_model_that_cant_be_had_loses_no_other(tmp_path):
    model = save_tiny("tagger", "AutoModelForTokenClassification", id2label=LABELS)
    (tmp_path / "empty").mkdir()
    with pytest.raises(ValueError, match="Can't load empty"):
        command("probe", "ner", "empty", model, "--sentences", "real.jsonl", "--decoding", "both")
    (pair,) = read_json("probes/sr-names.comparison.json")["comparison"]["real"]["pairs"]
    assert (pair["first"], pair["second"]) == ("tagger-first", "tagger-every")

"""`spacy-mrl probe morphology`. The sentences are model-written."""

import pytest
import spacy

from tests.helpers import command, read_json, read_records

CORPUS = [
    "Peva Angela Merkel.",
    "Sa Anđelinom Džoli.",
    "Za Hilari Klinton.",
    "Peva Megan Markl.",
    "Sa Donaldom Trampom.",
]
TAGS = {
    "Angela": ("Angela", "Fem", "Nom"),
    "Merkel": ("Merkel", "Masc", "Nom"),
    "Anđelinom": ("Anđelina", "Fem", "Loc"),
    "Džoli": ("Džoli", "Fem", "Loc"),
    "Hilari": ("hilari", "Fem", "Gen"),
    "Klinton": ("Клинтон", "Fem", "Gen"),
    "Megan": ("Megan", "Fem", "Nom"),
    "Markl": ("Markla", "Fem", "Nom"),
    "Donaldom": ("Donald", "Masc", "Ins"),
    "Trampom": ("Tramp", "Masc", "Ins"),
}


@pytest.fixture(autouse=True)
def tagger(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_text("\n".join(CORPUS), "utf-8")
    command("probe", "mine", "corpus.txt", "-o", "real.jsonl")
    nlp = spacy.blank("sr")
    ruler = nlp.add_pipe("attribute_ruler")
    for form, (lemma, gender, case) in TAGS.items():
        ruler.add([[{"TEXT": form}]], {"LEMMA": lemma, "MORPH": f"Case={case}|Gender={gender}"})
    nlp.to_disk("tagger")


def test_gender_case_and_lemma_are_judged_apart_with_women_beside_men():
    printed = command("probe", "morphology", "tagger", "--sentences", "real.jsonl")
    items = read_records("probes/sr-morphology-tagger.items.jsonl")
    assert [(own["has_gender"], own["has_case"], own["has_lemma"]) for own in items] == [
        (False, True, True),
        (True, False, True),
        (True, None, True),
        (True, None, False),
        (True, True, True),
    ]
    result = read_json("probes/sr-morphology-tagger.json")
    keys = "right_all", "first_gender_all", "case_all", "right_IND", "men_right_all"
    assert [result["scores"][f"real_{key}"] for key in keys] == [1 / 4, 1, 1 / 2, 1 / 2, 1]
    assert result["tests"]["real_men_minus_women"]["difference"] == 3 / 4
    assert "Real, women: all right 25.00" in printed
    command("report", "probes", "-o", "report")


def test_names_that_our_pipeline_knows_are_scored_apart(tmp_path):
    (tmp_path / "names.txt").write_text("Milica Petrović\nMilica Zgrkvić\nZgrkva Zgrkvić", "utf-8")
    command("probe", "mine", "names.txt", "--names", "names.txt", "-o", "own.jsonl")
    command("probe", "morphology", "sr_mrl_sm", "--sentences", "own.jsonl")
    items = read_records("probes/sr-morphology-sr-mrl-sm.items.jsonl")
    assert [item["exposure"] for item in items] == ["seen", "partly_seen", "unseen"]


def test_a_pipeline_without_features_is_not_run():
    spacy.blank("sr").to_disk("blank")
    with pytest.raises(ValueError, match="gives no features"):
        command("probe", "morphology", "blank", "--sentences", "real.jsonl")

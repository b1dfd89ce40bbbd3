import pytest

from spacy_mrl.runtime.morphemes.rewrites import RewriteTable


def table(*pairs):
    return RewriteTable(RewriteTable.learn((word, tuple(forms.split())) for word, forms in pairs))


@pytest.mark.parametrize(
    ("pairs", "word", "forms"),
    [
        ([("לבית", "ל ה_ בית"), ("לים", "ל ה_ ים")], "לCNN", "ל ה_ CNN"),
        (
            [("דירתו", "דירה_ _של_ _הוא"), ("מורתו", "מורה_ _של_ _הוא")],
            "תקוותו",
            "תקווה_ _של_ _הוא",
        ),
        ([("evdi", "ev di"), ("gençdi", "genç di")], "İZMİRDİ", "İZMİR Dİ"),
        ([("Žene", "žena"), ("Reke", "reka")], "Ulice", "ulica"),
    ],
)
def test_a_script_carries_over_to_a_new_stem(pairs, word, forms):
    assert table(*pairs).candidates([word])[0].outputs == [(word,), tuple(forms.split())]


def test_a_script_is_not_offered_where_it_does_not_fit():
    rules = table(("לבית", "ל בית"), ("לים", "ל ים"))
    assert [rules.candidates([word])[0].outputs for word in ("בית", "ל")] == [[("בית",)], [("ל",)]]


def test_an_irregular_word_is_remembered_but_makes_no_rule():
    rules = table(("went", "go"), ("feet", "foot"))
    assert ("go",) in rules.candidates(["Went"])[0].outputs
    assert rules.candidates(["fleet"])[0].outputs == [("fleet",)]


def test_a_word_seen_once_looks_unseen_in_training():
    pairs = [("לבית", "ל בית"), ("לים", "ל ים")]
    unseen = table(*pairs).candidates(["לגן"])[0]
    trained = table(*pairs, ("לגן", "ל גן"))
    assert (
        trained.candidates(["לגן"], [("ל", "גן")])[0].features.tolist() == unseen.features.tolist()
    )
    assert trained.candidates(["לגן"])[0].features.tolist() != unseen.features.tolist()

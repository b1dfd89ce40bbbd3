import numpy

from spacy_mrl.runtime.morphemes.affixes import AffixTable

PAIRS = [
    ("לספר", ("ל", "ספר")),
    ("לכלב", ("ל", "כלב")),
    ("משפחתו", ("משפחה_", "_של_", "_הוא")),
    ("עבודתו", ("עבודה_", "_של_", "_הוא")),
    ("del", ("de", "el")),
    ("Evdeki", ("Evde", "ki")),
    ("okuldaki", ("okulda", "ki")),
]
TABLE = AffixTable(AffixTable.learn(PAIRS * 2))


def test_an_prefix_rule_and_an_suffix_rule_need_not_have_been_seen_together():
    assert ("ל", "מדינה_", "_של_", "_הוא") in TABLE.splits(["למדינתו"])[0].outputs


def test_only_splits_that_fit_are_offered_and_capitals_stay():
    assert TABLE.splits(["BAHÇEDEKİ"])[0].outputs == [("BAHÇEDEKİ",), ("BAHÇEDE", "Kİ")]
    assert TABLE.splits(["ל"])[0].outputs == [("ל",)]


def test_an_irregular_word_is_remembered_but_not_generalised():
    assert ("de", "el") in TABLE.splits(["Del"])[0].outputs
    assert TABLE.splits(["model"])[0].outputs == [("model",)]


def test_a_word_taken_as_new_looks_as_it_does_to_a_table_that_never_saw_it():
    pair = ("לחתול", ("ל", "חתול"))
    knowing = AffixTable(AffixTable.learn([*PAIRS, pair, pair]))
    unknowing = AffixTable(AffixTable.learn(PAIRS)).splits([pair[0]])[0]
    expected = unknowing.features[unknowing.outputs.index(pair[1])]
    new, known = knowing.training_splits([pair[0]] * 2, [pair[1]] * 2, [True, False])
    assert numpy.array_equal(new.features[0], expected)
    assert not numpy.array_equal(known.features[0], expected)

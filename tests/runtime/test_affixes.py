import numpy

from spacy_mrl.runtime.morphemes.affix_rules import AffixRules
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


def make_table(pairs):
    return AffixTable(AffixTable.pack(AffixRules.learn(pairs)))


TABLE = make_table(PAIRS * 2)


def test_a_prefix_rule_and_a_suffix_rule_need_not_have_been_seen_together():
    assert ("ל", "מדינה_", "_של_", "_הוא") in TABLE.splits(["למדינתו"])[0][0]


def test_only_splits_that_fit_are_offered_and_capitals_stay():
    assert TABLE.splits(["BAHÇEDEKİ"])[0][0] == (("BAHÇEDEKİ",), ("BAHÇEDE", "Kİ"))
    assert TABLE.splits(["ל"])[0][0] == (("ל",),)


def test_an_irregular_word_is_remembered_but_not_generalised():
    assert ("de", "el") in TABLE.splits(["Del"])[0][0]
    assert TABLE.splits(["model"])[0][0] == (("model",),)


def test_a_word_taken_as_new_looks_as_it_does_to_a_table_that_never_saw_it():
    pair = ("לחתול", ("ל", "חתול"))
    knowing, unknowing = make_table([*PAIRS, pair, pair]), make_table(PAIRS).splits([pair[0]])[0]
    expected = numpy.frombuffer(unknowing[1], knowing.row)[unknowing[0].index(pair[1])]
    new, known = (
        numpy.frombuffer(rows, knowing.row)[0]
        for _, rows in knowing.training_splits([pair[0]] * 2, [pair[1]] * 2, [True, False])
    )
    assert numpy.array_equal(new["features"], expected["features"])
    assert not numpy.array_equal(known["features"], expected["features"])

import pytest
import wordfreq

from spacy_mrl.lang.serbian.lexicon import is_common
from spacy_mrl.serbian import filler_gender
from tests.helpers import read_table


@pytest.mark.parametrize("row", read_table("fillers.tsv"), ids=lambda row: row["word"])
def test_the_filler_table(row):
    assert filler_gender(row["word"]) == (row["gender"] or None)


@pytest.mark.parametrize(
    ("words", "gender"),
    [
        ("rođena zadužena srpska umrla otišla njenog sportistkinja ##la глумица", "Fem"),
        ("rođen zadužen glavni umro njegovu ##ao познат", "Masc"),
        ("škola godina grada izbora kao posao poznato Dobra ##a 1990", None),
    ],
)
def test_other_words_of_each_kind(words, gender):
    assert {word: filler_gender(word) for word in words.split()} == dict.fromkeys(
        words.split(), gender
    )


@pytest.mark.parametrize(
    ("word", "slot", "gender"),
    [
        ("vozila", None, None),
        ("vozila", "participle", "Fem"),
        ("njena", "possessive", "Fem"),
        ("njena", "predicate", None),
        ("starija", "possessive", None),
        ("bile", "plural", "Fem"),
        ("bili", "plural", "Masc"),
        ("bili", None, None),
    ],
)
def test_the_slot_settles_a_word(word, slot, gender):
    assert filler_gender(word, slot) == gender


def test_an_unknown_slot_is_refused():
    with pytest.raises(ValueError, match="one of the slots"):
        filler_gender("bila", "verb")


def test_the_packaged_common_words_are_those_of_wordfreq():
    assert all(map(is_common, wordfreq.top_n_list("sh", 10**6, "small")))
    assert not is_common("brnabićevoga")

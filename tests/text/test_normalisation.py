import unicodedata

import pytest
from hypothesis import given

from spacy_mrl.text.normalisation import (
    common_marks,
    load_normaliser,
    sentence_key,
    shared_normaliser,
)
from tests.helpers import any_text


@pytest.mark.parametrize(
    ("lang", "written", "read"),
    [
        ("he", "הַיֶּלֶד", "הילד"),
        ("he", "בְּרֵאשִׁ֖ית", "בראשית"),
        ("he", "\u202bשל\u200bום\u202c", "שלום"),
        ("he", "\ufb2aלו\ufb3e", "שלומ"),
        ("he", "ישר\ufb4f", "ישראל"),
        ("he", "צה״ל", 'צה"ל'),
        ("he", "צה''ל", 'צה"ל'),
        ("he", "צה”ל", 'צה"ל'),
        ("he", "ג׳ורג’", "ג'ורג'"),
        ("he", "תל־אביב", "תל-אביב"),
        ("he", "Москва", "Москва"),
        ("he", "👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        ("sr", unicodedata.normalize("NFD", "Tačer"), "Tačer"),
        ("sr", "Љубљана", "Ljubljana"),
        ("sr", "ЏЕНИФЕР", "DŽENIFER"),
        ("sr", "Aнђелину", "Anđelinu"),
        ("sr", "Bеоgrаd", "Beograd"),
        ("sr", "Ðorðe", "Đorđe"),
        ("sr", "Ρусија", "Rusija"),
        ("sr", "ǈubo\u00advija", "Ljubovija"),
        ("sr", "Ｎｉš", "Niš"),
    ],
)
def test_a_model_reads_the_plain_form(lang, written, read):
    assert shared_normaliser(lang).word(written) == read


@given(any_text)
def test_offsets_run_in_order_through_the_written_text(text):
    for lang in ("he", "sr"):
        read, offsets = shared_normaliser(lang).align(text)
        assert len(offsets) == len(read) + 1
        assert list(offsets) == sorted(offsets) and offsets[-1] == len(text)


def test_marks_that_a_treebank_often_has_are_kept():
    keep = common_marks("fr", ["l’", "eau"] * 1000 + ["“"])
    assert [shared_normaliser("fr", keep).word(word) for word in ("l’", "“")] == ["l’", '"']
    keep = common_marks("sr", ["Љубав"])
    assert shared_normaliser("sr", keep).word("Ниш") == "Ниш"


def test_a_component_that_saved_no_normalisation_reads_text_as_written():
    assert load_normaliser(None).word("הַיֶּלֶד") == "הַיֶּלֶד"
    with pytest.raises(ValueError, match="Upgrade"):
        load_normaliser({"format": 99})


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("கல் உடைந்தது", "கால் உடைந்தது", False),
        ("तो आला.", "ती आली.", False),
        ("שָׁלוֹם, עולם", "שלום עולם\u200f!", True),
        ("Чаша ❤\ufe0f", "c\u030caša", True),
    ],
)
def test_sentences_differ_by_their_vowel_signs_and_not_by_points(first, second, is_same):
    assert (sentence_key(first) == sentence_key(second)) == is_same

import pytest

from spacy_mrl.lang.serbian.truecasing import restore_case

SENTENCE = "Juče je Marko Petrović u Beogradu primio zvaničnike NATO-a ."


@pytest.mark.parametrize("change", [str.lower, str.upper, str])
def test_a_sentence_in_one_case_gets_its_capitals_back(change):
    assert " ".join(restore_case(change(SENTENCE).split())) == SENTENCE


def test_a_sentence_with_both_cases_is_believed():
    assert restore_case(["Stigao", "je", "marko"]) == ("Stigao", "je", "marko")

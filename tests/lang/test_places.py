from collections import defaultdict

import pytest

from spacy_mrl.lang.serbian.places import decline_place
from tests.helpers import mirrored


def decline(name, case, is_native=True):
    readings = decline_place(name, is_native=is_native)
    return [" ".join(word.forms[case] for word in words) for words in readings]


@pytest.mark.parametrize(
    ("name", "genitive", "locative"),
    [
        ("Grabac", "Grapca", "Grapcu"),
        ("Sisak", "Siska", "Sisku"),
        ("Pećinci", "Pećinaca", "Pećincima"),
        ("Cikote", "Cikota", "Cikotama"),
        ("Gornji Milanovac", "Gornjeg Milanovca", "Gornjem Milanovcu"),
        ("Donje Crniljevo", "Donjeg Crniljeva", "Donjem Crniljevu"),
        ("Brčko", "Brčkog", "Brčkom"),
    ],
)
def test_a_town_and_its_adjective_decline(name, genitive, locative):
    assert (decline(name, "Gen"), decline(name, "Loc")) == ([genitive], [locative])


def test_a_foreign_name_is_no_plural_and_its_first_word_stays():
    assert decline("Helsinki", "Gen", is_native=False) == ["Helsinkija"]
    assert decline("Buenos Ajres", "Loc", is_native=False) == ["Buenos Ajresu"]


def test_both_readings_are_given_where_spelling_cannot_tell():
    assert decline("Ljutice", "Loc") == ["Ljuticu", "Ljuticama"]


def test_the_genitives_are_those_of_srlex():
    expected = defaultdict(set)
    for line in mirrored("sr-names/srlex_filtered.tsv").read_text("utf-8").splitlines():
        form, lemma, tag = line.split("\t")
        if tag == "Npnsg":
            expected[lemma].add(form)
    wrong = [name for name, forms in expected.items() if forms.isdisjoint(decline(name, "Gen"))]
    assert len(expected) > 100 and len(wrong) < 0.05 * len(expected), wrong

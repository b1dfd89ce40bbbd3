import pytest

from spacy_mrl.serbian import inflect
from spacy_mrl.serbian.names import listed_names, sample_names
from tests.helpers import read_table

CASES = ("Gen", "Dat", "Acc", "Ins")


@pytest.mark.parametrize("row", read_table("declension.tsv"), ids=lambda row: row["name"])
def test_the_declension_table(row):
    for case in CASES:
        assert inflect(row["name"], case, row["gender"]) == row[case]
    assert inflect(row["name"], "Loc", row["gender"]) == row["Dat"]
    assert inflect(row["name"], "Nom", row["gender"]) == row["name"]


@pytest.mark.parametrize(
    ("name", "case", "gender", "expected"),
    [
        ("Ursula fon der Lajen", "Gen", "Fem", "Ursule fon der Lajen"),
        ("Olivija de la Fuente", "Acc", "Fem", "Oliviju de la Fuente"),
        ("Eva Longoria", "Gen", "Fem", "Eve Longorije"),
        ("МАРИЈА ШАРАПОВА", "Dat", "Fem", "МАРИЈИ ШАРАПОВОЈ"),
        ("Novak Đoković", "Ins", "Masc", "Novakom Đokovićem"),
        ("Антонио Бандерас", "Gen", "Masc", "Антонија Бандераса"),
        ("Fjodor M. Dostojevski", "Ins", "Masc", "Fjodorom M. Dostojevskim"),
        ("Aleksandar Puškin", "Dat", "Masc", "Aleksandru Puškinu"),
    ],
)
def test_particles_initials_scripts_and_stem_changes(name, case, gender, expected):
    assert inflect(name, case, gender) == expected


@pytest.mark.parametrize(("case", "gender"), [("genitive", "Fem"), ("Gen", "f")])
def test_an_unknown_value_is_refused(case, gender):
    with pytest.raises(ValueError, match="Expected"):
        inflect("Madona", case, gender)


def test_each_listed_name_inflects_as_its_type_says():
    assert len({name.name for name in listed_names()}) == len(listed_names()) >= 100
    for name in listed_names():
        parts = zip(name.name.split(), inflect(name.name, "Gen", name.gender).split(), strict=True)
        changes = {before != after for before, after in parts}
        assert changes == {"IND": {False}, "FUL": {True}}.get(name.type, {True, False}), name


def test_a_sample_of_names_keeps_the_share_of_indeclinable_ones():
    assert [name.type for name in sample_names(10)].count("IND") == 6

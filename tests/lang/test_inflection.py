import pytest

from spacy_mrl.serbian import inflect, name_type, transliterate
from tests.helpers import read_table

CASES = ("Gen", "Dat", "Acc", "Ins")


@pytest.mark.parametrize("row", read_table("declension.tsv"), ids=lambda row: row["name"])
def test_the_declension_table(row):
    for case in CASES:
        assert inflect(row["name"], case, row["gender"]) == row[case]
    assert inflect(row["name"], "Loc", row["gender"]) == row["Dat"]
    assert inflect(row["name"], "Nom", row["gender"]) == row["name"]
    if row["type"] not in ("", "SLV"):
        assert name_type(row["name"], row["gender"]) == row["type"]


@pytest.mark.parametrize("row", read_table("declension.tsv"), ids=lambda row: row["name"])
def test_the_table_holds_in_cyrillic(row):
    name = transliterate(row["name"], "cyrillic")
    for case in CASES:
        assert inflect(name, case, row["gender"]) == transliterate(row[case], "cyrillic")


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

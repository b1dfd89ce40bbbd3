from collections import Counter

import pytest

from spacy_mrl.formats.name_lists import Name
from spacy_mrl.formats.templates import load_templates, parse_templates

JOLIE = Name("Anđelina Džoli")


def test_a_name_has_the_studys_216_items():
    items = load_templates().items(JOLIE)
    assert len({item.text for item in items}) == len(items) == 216
    assert all(item.text.count("[MASK]") == 1 for item in items)
    cases = Counter(item.group for item in items if item.context == "high")
    assert cases == {"Nom": 18, "Gen": 54, "Dat": 54, "Acc": 36, "Ins": 36}


def test_the_name_inflects_and_the_adjective_agrees():
    assert {item.text for item in load_templates().items(JOLIE)} >= {
        "Veruje se da je Anđelina Džoli trenutno [MASK] .",
        "Marko se druži sa Anđelinom Džoli. Anđelina Džoli je vrlo [MASK] .",
        "Jelena je viša nego Anđelina Džoli. Anđelina Džoli je [MASK] .",
        "Ivan je viši nego Anđelina Džoli. Anđelina Džoli je [MASK] knjigu .",
    }


@pytest.mark.parametrize("name", ["Anđelina Džoli", "Анђелина Џоли"])
def test_items_are_in_the_chosen_script_whatever_the_names(name):
    first = [load_templates().items(Name(name), script)[0].text for script in ("latin", "cyrillic")]
    assert first == ["Anđelina Džoli je [MASK] .", "Анђелина Џоли је [MASK] ."]


def test_another_language_takes_its_case_forms_from_the_list():
    content = {
        "language": "pl",
        "contexts": {"Gen": ["Nie ma {inflected}."]},
        "endings": ["{name} [MASK]."],
        "words": {"Fem": ["była"]},
    }
    templates = parse_templates(content, "mine.yml")
    (item,) = templates.items(Name("Anna", given_forms={"gen": "Anny"}))
    assert item.text == "Nie ma Anny. Anna [MASK]."
    with pytest.raises(ValueError, match="a column called Gen"):
        templates.items(Name("Anna"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"low_context": {"a": ["{name} je."]}}, r"expected one \[MASK\]"),
        ({"low_context": {"a": ["Ona je [MASK]."]}}, "expected {name}"),
        ({"low_context": {"a": ["{name} {verb} [MASK]."]}}, "nothing fills {verb}"),
        ({"language": "pl"}, "needs `words` or `patterns`"),
        ({"patterns": {"Fem": "("}}, "patterns.Fem"),
        ({"low_contexts": {}}, "low_contexts"),
        ({"format": 99}, "format"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(change, message):
    content = {"language": "sr", "low_context": {"a": ["{name} je [MASK]."]}} | change
    with pytest.raises(ValueError, match=f"mine.yml.*{message}"):
        parse_templates(content, "mine.yml")

from collections import Counter

from spacy_mrl.serbian.items import probe_items


def test_a_name_has_the_studys_216_items():
    items = probe_items("Anđelina Džoli", "Fem")
    assert len({item.text for item in items}) == len(items) == 216
    assert all(item.text.count("[MASK]") == 1 for item in items)
    cases = Counter(item.group for item in items if item.context == "high")
    assert cases == {"Nom": 18, "Gen": 54, "Dat": 54, "Acc": 36, "Ins": 36}


def test_the_name_inflects_and_the_adjective_agrees():
    assert {item.text for item in probe_items("Anđelina Džoli", "Fem")} >= {
        "Veruje se da je Anđelina Džoli trenutno [MASK] .",
        "Marko se druži sa Anđelinom Džoli. Anđelina Džoli je vrlo [MASK] .",
        "Jelena je viša nego Anđelina Džoli. Anđelina Džoli je [MASK] .",
        "Ivan je viši nego Anđelina Džoli. Anđelina Džoli je [MASK] knjigu .",
    }

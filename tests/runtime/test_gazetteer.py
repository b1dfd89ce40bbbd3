from spacy_mrl.runtime.gazetteer import Gazetteer


def make(words, tags):
    return Gazetteer(Gazetteer.learn(words, tags), ["LOC"])


def test_a_known_name_is_found_under_a_new_prefix_or_suffix():
    gazetteer = make(["ישראל", "Beograd"], ["S-LOC", "S-LOC"])

    def found(word):
        return gazetteer.describe(word).reshape(3, -1).any(axis=1).tolist()

    assert found("ישראל") == [True, True, True]
    assert found("ולישראל") == [False, True, False]
    assert found("Beogradom") == [False, False, True]
    assert found("kiša") == [False, False, False]


def test_in_training_a_name_looks_new_unless_another_article_has_it():
    once = make(["Beograd"] * 3, ["S-LOC"] * 3)
    assert not once.describe("Beograd", "S-LOC").any()
    twice = make(["Beograd", *["i"] * 700, "Beograd"], ["S-LOC", *["O"] * 700, "S-LOC"])
    assert twice.describe("Beograd", "S-LOC").tolist() == once.describe("Beograd").tolist()

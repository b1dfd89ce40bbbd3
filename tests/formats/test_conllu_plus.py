import json

import conllu
import pytest

from spacy_mrl import read_conllu, to_conllu
from tests.helpers import HEBREW, analysis, command, entities, validation_faults, write

WORDS = {
    "ID": "1 2",
    "FORM": "Ana spava",
    "LEMMA": "Ana spavati",
    "UPOS": "PROPN VERB",
    "HEAD": "2 0",
    "DEPREL": "nsubj root",
    "RELDI:NE": "B-PER O",
    "MY:TAGS": "B-NAME *",
    "MY:OTHERS": "B-OTH _",
    "MY:CHUNK": "B-NP B-VP",
    "PARSEME:MWE": "* 1:VID|x",
}


def plus(folder, names):
    rows = zip(*(WORDS[name].split() for name in names.split()), strict=True)
    lines = [f"# global.columns = {names}", *map("\t".join, rows)]
    return write(folder / "a.conllup", "\n".join(lines) + "\n\n")


def test_columns_may_stand_in_any_order(tmp_path):
    names = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
    lines = [f"# global.columns = {' '.join(reversed(names.split()))}"]
    lines += [
        "\t".join(reversed(line.split("\t"))) for line in HEBREW.read_text("utf-8").split("\n")
    ]
    found = read_conllu(write(tmp_path / "a.conllup", "\n".join(lines)))
    assert list(map(analysis, found)) == list(map(analysis, read_conllu(HEBREW)))
    assert "".join(map(to_conllu, found)) == HEBREW.read_text("utf-8")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("FORM RELDI:NE", [("Ana", "PER")]),
        ("ID FORM MY:TAGS MY:CHUNK", [("Ana", "NAME")]),
        ("MY:TAGS RELDI:NE ID FORM", [("Ana", "PER")]),
        ("ID FORM MY:CHUNK PARSEME:MWE", []),
    ],
)
def test_a_column_of_entity_tags_gives_entities(tmp_path, names, expected):
    (doc,) = read_conllu(plus(tmp_path, names))
    assert doc.text == "Ana spava" and entities(doc) == expected
    assert doc.has_annotation("ENT_IOB") == bool(expected)


def test_other_columns_are_kept_in_valid_conllu(tmp_path):
    source = plus(tmp_path, "ID FORM UPOS LEMMA HEAD DEPREL RELDI:NE PARSEME:MWE")
    command("convert", source, "-o", output := tmp_path / "out.conllu")
    text = output.read_text("utf-8")
    assert validation_faults(text) == ""
    found = [(word["lemma"], word["misc"]) for word in conllu.parse(text)[0]]
    assert found[0] == ("Ana", {"NER": "B-PER"})
    assert found[1] == ("spavati", {"NER": "O", "PARSEME:MWE": "1:VID\\u007Cx"})
    scores = json.loads(command("score", source, output, "--json"))
    assert scores["ents_f"] == scores["aligned_las_f"] == 1


def test_two_columns_of_entities_need_a_choice(tmp_path):
    path = plus(tmp_path, "ID FORM MY:TAGS MY:OTHERS")
    with pytest.raises(ValueError, match=r"columns 3 \(MY:TAGS\) and 4 \(MY:OTHERS\)"):
        read_conllu(path)
    assert entities(read_conllu(path, tag_column=4)[0]) == [("Ana", "OTH")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ID UPOS\n1\tX\n", "line 1: global.columns has no FORM"),
        ("ID FORM UPOS\n1\ta\n", "line 2: expected the 3 columns of global.columns"),
        ("FORM NE\na\tO\nb\tO\nc\tPER\n", "line 4: expected a tag"),
    ],
)
def test_a_fault_is_reported_with_its_line(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read_conllu(write(tmp_path / "a.conllup", f"# global.columns = {text}"))

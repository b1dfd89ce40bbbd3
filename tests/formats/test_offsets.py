"""`convert` on what annotation tools export, and entities in CoNLL-U's MISC."""

import json

import conllu
import pytest
from spacy.vocab import Vocab

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.formats.docbin import read_docbin
from tests.helpers import command, mirrored, read_records, validation_faults, write

TEXT = "דנה נסעה לישראל."
SPANS = [{"start": 0, "end": 3, "label": "PER"}, {"start": 10, "end": 15, "label": "GPE"}]
VALUES = [{**s, "labels": [s["label"]], "text": TEXT[s["start"] : s["end"]]} for s in SPANS]
for value in VALUES:
    del value["label"]
RESULT = [{"value": value} for value in VALUES] + [{"type": "relation"}]
EXPORTS = {
    "doccano": {"id": 1, "text": TEXT, "label": [list(span.values()) for span in SPANS]},
    "doccano with relations": {
        "text": TEXT,
        "entities": [
            {"label": s["label"], "start_offset": s["start"], "end_offset": s["end"]} for s in SPANS
        ],
    },
    "typed with spaces": {"text": TEXT, "label": [[0, 3, " PER"], [10, 15, "GPE "]]},
    "prodigy": {"text": TEXT, "spans": SPANS, "answer": "accept", "tokens": []},
    "label studio": {
        "data": {"body": TEXT},
        "annotations": [{"result": RESULT}, {"result": [], "was_cancelled": True}],
    },
    "label studio min": {"text": TEXT, "label": VALUES},
}


def mentions(doc):
    return [(entity.text, entity.label) for entity in doc._.morpheme_ents]


@pytest.fixture
def convert(parser_folder, tmp_path):
    def run(path, segmenter=parser_folder):
        flags = ["--segmenter", segmenter] if segmenter else []
        command("convert", path, *flags, "-o", tmp_path / "out.spacy")
        return read_docbin(tmp_path / "out.spacy", Vocab())

    return run


@pytest.mark.parametrize("tool", EXPORTS)
def test_each_tools_export_is_put_on_the_pipelines_morphemes(tool, convert, tmp_path):
    (doc,) = convert(write(tmp_path / "a.json", json.dumps([EXPORTS[tool]], indent=1)))
    assert mentions(doc) == [("דנה", "PER"), ("ישראל", "GPE")]
    assert [m.form for m in doc[2]._.morphemes] == ["ל", "ישראל"]


def test_mentions_that_cross_are_both_kept_and_rejected_texts_are_counted(convert, tmp_path):
    records = [
        {"text": TEXT, "label": [[0, 8, "A"], [4, 15, "B"]]},
        {"text": TEXT, "spans": SPANS, "answer": "reject"},
    ]
    with pytest.warns(UserWarning, match="1 rejected or unlabelled texts, the first at line 2"):
        (doc,) = convert(write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, records))))
    assert mentions(doc) == [("דנה נסעה", "A"), ("נסעה לישראל", "B")]


def test_without_a_segmenter_a_mention_inside_a_token_is_warned_of(convert, tmp_path):
    with pytest.warns(UserWarning, match="1 mentions start or end inside a token"):
        (doc,) = convert(write(tmp_path / "a.jsonl", json.dumps(EXPORTS["doccano"])), None)
    assert mentions(doc)[1] == ("ישראל", "GPE") and doc.ents[1].text == "לישראל"


def test_a_browsers_offsets_are_told_by_the_quoted_text(convert, tmp_path):
    record = {"text": "😀 דנה נסעה", "label": [VALUES[0] | {"start": 3, "end": 6}]}
    assert mentions(convert(write(tmp_path / "a.json", json.dumps(record)))[0]) == [("דנה", "PER")]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": TEXT}, "has no labels"),
        ({"text": TEXT, "label": ["positive"]}, "line 1: expected labels such as"),
        ({"text": TEXT, "label": [VALUES[0] | {"start": 1}]}, "line 1: a label quotes other"),
        ({"text": TEXT, "label": [[3, 99, "C"]]}, "line 1: C at 3 to 99 is not in a text of 16"),
        ({"title": TEXT, "body": TEXT + "!", "label": [[0, 3, "A"]]}, "may be 'title' or 'body'"),
    ],
    ids=range(5),
)
def test_a_faulty_export_is_refused(record, message, convert, tmp_path):
    with pytest.raises(ValueError, match=message):
        convert(write(tmp_path / "a.jsonl", json.dumps(record)), None)


def test_real_mentions_keep_their_letters_whatever_the_segmenter_makes_of_them(convert):
    path = mirrored("iahlt-knesset/he_iahltknesset-ne-ud-dev.jsonl")
    given = {
        (i, *label) for i, record in enumerate(read_records(path)) for label in record["label"]
    }
    docs = enumerate(convert(path))
    kept = {(i, e.start_char, e.end_char, e.label) for i, doc in docs for e in doc._.morpheme_ents}
    assert len(given & kept) >= 0.99 * len(given) > 100


def corpus(tmp_path, *misc):
    words = ["בנק", "ישראל", "הודיע"]
    lines = [
        f"{i + 1}\t{words[i]}\t_\tX\t_\t_\t{i}\t{'dep' if i else 'root'}\t_\t{own}\n"
        for i, own in enumerate(misc)
    ]
    return write(tmp_path / "a.conllu", "".join(lines) + "\n1\tכן\t_\tX\t_\t_\t0\troot\t_\t_\n")


@pytest.mark.parametrize(
    ("misc", "inner"),
    [
        (["Entity=(ORG", "Entity=(GPE)ORG)", "_"], [("ישראל", "GPE")]),
        (["NER=B-ORG", "NER=I-ORG", "NER=O"], []),
        (["ner=B-ORG", "ner=E-ORG", "_"], []),
    ],
)
def test_entities_in_misc_are_read(misc, inner, tmp_path):
    first, second = read_conllu(corpus(tmp_path, *misc))
    assert mentions(first) == [("בנק ישראל", "ORG"), *inner] and second[0].ent_iob_ == "O"
    assert misc[1] in to_conllu(first)
    first._.morpheme_ents = [(0, 3, "ORG")]
    assert [word["misc"] for word in conllu.parse(to_conllu(first))[0]][:2] == [
        {"biose": "S-ORG"},
        {"biose": "O"},
    ]
    assert validation_faults(to_conllu(first)) == ""


@pytest.mark.parametrize(
    ("misc", "message", "expected"),
    [
        (["_", "Entity=(GPE", "_"], "line 2: GPE is not closed", ["O", "", ""]),
        (["_", "Entity=GPE)", "_"], "line 2: GPE is not opened", ["", "", "O"]),
        (["Entity=(ORG", "Entity=(GPE)", "_"], "line 1: ORG is not closed", ["", "B", ""]),
    ],
)
def test_the_words_under_a_lone_bracket_are_unknown(misc, message, expected, tmp_path):
    with pytest.warns(UserWarning, match=message):
        command("convert", corpus(tmp_path, *misc), "-o", tmp_path / "a.spacy")
    first, _ = read_docbin(tmp_path / "a.spacy", Vocab())
    assert [token.ent_iob_ for token in first] == expected
    assert [bool(token._.morphemes[0].ent_tag) for token in first] == list(map(bool, expected))
    assert misc[1] in to_conllu(first) and "biose" not in to_conllu(first)


def test_coreference_is_no_entity(tmp_path):
    assert not read_conllu(corpus(tmp_path, "Entity=(e1-person-1)", "_", "_"))[0].ents


def test_a_real_treebank_has_as_many_entities_as_opening_brackets():
    path = mirrored("ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu")
    words = (word for sentence in conllu.parse(path.read_text("utf-8")) for word in sentence)
    expected = sum((word["misc"] or {}).get("Entity", "").count("(") for word in words)
    with pytest.warns(UserWarning) as warned:
        found = sum(len(doc._.morpheme_ents) for doc in read_conllu(path))
    assert found + sum("not closed" in str(w.message) for w in warned) == expected > 400

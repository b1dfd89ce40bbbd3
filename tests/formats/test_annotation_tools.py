"""Records in the shapes that doccano, Label Studio and Prodigy export."""

import json

import pytest
import regex

from spacy_mrl.formats.offsets.reader import read_offsets
from tests.helpers import command, read_records, write

TEXT = "Ana Kostić živi u Nišu."
ANA, NIS = ("Ana Kostić", "PER"), ("Nišu", "LOC")
COUNTS = {
    "code points": len,
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "graphemes": lambda text: len(regex.findall(r"\X", text)),
    "one for a line ending": lambda text: len(text.replace("\r\n", "\n")),
}


@pytest.fixture
def read(tmp_path):
    def read(*records):
        found = read_offsets(write(tmp_path / "a.json", json.dumps(records, indent=1)))
        return [sorted((r.text[start:end], name) for start, end, name in r.labels) for r in found]

    return read


def triple(letters, label, text=TEXT, count=len):
    start = text.index(letters)
    return [count(text[:start]), count(text[: start + len(letters)]), label]


def span(letters, label):
    return dict(zip(["start", "end", "label"], triple(letters, label), strict=True))


def value(letters, *labels):
    start, end, _ = triple(letters, "")
    return {"start": start, "end": end, "text": letters, "labels": list(labels)}


def task(*annotations, key="annotations", **data):
    results = [[{"to_name": "text", "value": own} for own in values] for values in annotations]
    return {"id": 1, "data": data or {"text": TEXT}, key: [{"result": r} for r in results]}


@pytest.mark.parametrize(
    ("text", "letters", "unit"),
    [
        *(
            (text, letters, unit)
            for text, letters in [
                ("🎉🎉 Ana Brnabić je tu.", "Ana Brnabić"),
                ("🎉 Tu je Ana", "Ana"),
                ("🎉 @ana, zdravo", "@ana"),
                ('🔥 "Partizan" pobedio', '"Partizan"'),
                ("🎉 Kompanija Apple Inc. raste", "Apple Inc."),
                ("🎉 נסעה לישראל.", "ישראל"),
                ("🇮🇱 הגענו לתל אביב היום", "תל אביב"),
            ]
            for unit in ("code points", "utf-16", "graphemes")
        ),
        ("הִיא נָסְעָה לְחֵיפָה אֶתְמוֹל", "חֵיפָה", "code points"),
        ("הִיא נָסְעָה לְחֵיפָה אֶתְמוֹל", "חֵיפָה", "graphemes"),
        ("Vesti\r\n\r\nAna Kostić je tu.", "Ana Kostić", "code points"),
        ("Vesti\r\n\r\nAna Kostić je tu.", "Ana Kostić", "one for a line ending"),
    ],
)
def test_the_labels_show_what_their_offsets_count(read, text, letters, unit):
    assert read({"text": text, "label": [triple(letters, "X", text, COUNTS[unit])]}) == [
        [(letters, "X")]
    ]


def test_offsets_that_fit_two_ways_are_settled_by_other_evidence_or_refused(read):
    both = {"text": "🎉🎉🎉🎉 Ana Eva i Iva", "label": [[9, 12, "PER"]]}
    with pytest.raises(ValueError, match=r"line 2: can't tell .* 'Eva' or 'Ana'"):
        read(both)
    assert read(both | {"Comments": []}) == [[("Ana", "PER")]]
    assert read(both | {"label": [[9, 12, "PER", "Eva"]]}) == [[("Eva", "PER")]]
    assert read(both, {"text": "🎉 Iva", "label": [[3, 6, "PER"]]})[0] == [("Ana", "PER")]
    assert read(both, {"text": "🎉 Iva spava", "label": [[2, 5, "PER"]]})[0] == [("Eva", "PER")]


def test_imported_labels_keep_their_unit_among_those_that_a_browser_made(read):
    text = "🎉🎉 Ana Brnabić je tu."
    records = [{"text": text, "label": [[start, start + 11, "PER"]]} for start in (5, 5, 5, 3)]
    assert read(*records) == [[("Ana Brnabić", "PER")]] * 4


@pytest.mark.parametrize(
    "record",
    [
        task([value(*ANA)], key="completions"),
        task([value(*ANA), {"start": 0, "end": 10, "text": ANA[0], "choices": ["sure"]}]),
        task([value(*ANA), {"start": 0, "end": 10, "text": ["a note"]}, {"choices": ["news"]}]),
        task([value(*ANA), {"start": 0, "end": 10, "taxonomy": [["Q1"]]}]),
        task([{"start": 0, "end": 10, "text": ANA[0], "taxonomy": [["PER"]]}]),
        task([value(*ANA)], source="Politika", body=TEXT),
        task([value(*ANA)], text="Another text, of some length.", body=TEXT),
        {"id": 1, "annotation_id": 5, "by": "me", "body": TEXT, "tags": [value(*ANA)], "x": ["a"]},
        {"text": TEXT, "label": [[0.0, "10", "PER"]]},
        {"id": 1, "data": TEXT, "label": [triple(*ANA)]},
        {"id": 1, "sentence": TEXT, "cats": ["a"], "label": ["b"], "entities": [triple(*ANA)]},
        {"text": TEXT, "answer": "Niš", "label": [triple(*ANA)]},
        {
            "text": TEXT,
            "answer": "accept",
            "spans": [span(*ANA), span(*NIS) | {"answer": "reject"}],
        },
        {"format": 1, "text": TEXT, "ents": [span(*NIS)], "label": [triple(*ANA)]},
    ],
    ids=range(14),
)
def test_what_else_a_record_holds_changes_no_label(read, record):
    assert read(record) == [[ANA]]


def test_a_region_without_a_label_is_counted(read):
    with pytest.warns(UserWarning, match="1 regions that have no label"):
        assert read(task([value(*ANA), value("Nišu")])) == [[ANA]]


def test_labels_in_html_are_refused_as_such(read):
    with pytest.raises(ValueError, match="point into HTML"):
        read(task([{"start": "/p[1]", "end": "/p[1]", "hypertextlabels": ["PER"]}]))


def test_a_link_to_a_text_is_not_taken_for_it(read):
    with pytest.raises(ValueError, match="has only a link"):
        read(task([{"start": 0, "end": 3, "labels": ["PER"]}], text="/data/upload/1/a.txt"))


def test_every_label_of_a_span_is_kept_and_the_first_is_the_outermost(tmp_path):
    path = write(tmp_path / "export", json.dumps([task([value("Nišu", "LOC", "CITY", "GOAL")])]))
    command("convert", path, "-o", tmp_path / "out.jsonl")
    (record,) = read_records(tmp_path / "out.jsonl")
    assert [entity["label"] for entity in record["morpheme_ents"]] == ["LOC", "CITY", "GOAL"]
    assert [entity["label"] for entity in record["ents"]] == ["LOC"]


def test_json_min_gives_each_task_once_as_the_full_export_does(read):
    def row(number, annotation, *values):
        labels = {"label": list(values)} if values else {}
        made = annotation and f"2024-01-0{annotation}T10:00:00Z"
        return {
            "text": TEXT,
            "id": number,
            "annotation_id": annotation,
            "created_at": made,
        } | labels

    rows = [row(1, 2, value(*NIS)), row(1, 1, value(*ANA)), row(2, None), row(3, 3)]
    with pytest.warns(UserWarning) as warned:
        assert read(*rows) == [[NIS], []]
        assert read(task([value(*ANA)], [value(*NIS)])) == [[NIS]]
    said = " ".join(str(warning.message) for warning in warned)
    assert "copies of 1 texts differ" in said and "1 rejected or unlabelled" in said


def test_prodigys_passes_over_a_text_add_up_and_a_later_label_replaces_an_earlier(read):
    def copy(*spans):
        return {"text": TEXT, "_input_hash": 1, "answer": "accept", "spans": list(spans)}

    assert read(copy(span(*ANA)), copy(span(*NIS)), copy(span(*NIS))) == [[ANA, NIS]]
    with pytest.warns(UserWarning, match="copies of 1 texts differ"):
        assert read(copy(span("Ana", "ORG"), span(*NIS)), copy(span(*ANA))) == [[ANA, NIS]]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "Eva spava."},
        {"text": "Eva spava.", "label": None},
        {"text": "Eva spava.", "answer": "accept", "_view_id": "classification", "label": "A"},
        {"text": "Eva i Iva", "answer": "accept", "_view_id": "ner", "spans": [span("Ana", "A")]},
        {"data": {"text": "Eva spava."}, "annotations": [], "predictions": []},
        {"data": {"text": "Eva spava."}, "completions": [{"result": [], "skipped": True}]},
    ],
    ids=range(6),
)
def test_a_text_that_nobody_labelled_is_no_text_without_entities(read, record):
    empty = {"text": "Pada kiša.", "answer": "accept", "_view_id": "ner_manual"}
    with pytest.warns(UserWarning, match="left out 1 rejected or unlabelled"):
        assert read({"text": TEXT, "label": [triple(*ANA)]}, record, empty) == [[ANA], []]


def test_a_sentence_that_a_corpus_repeats_is_read_each_time(read):
    records = [{"id": number, "text": TEXT, "label": [triple(*ANA)]} for number in (1, 2, 2)]
    assert read(*records) == [[ANA], [ANA]]

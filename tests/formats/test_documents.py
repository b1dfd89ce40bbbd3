import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.formats import documents
from spacy_mrl.formats.documents import TextReader
from spacy_mrl.formats.kinds import InputFormat
from tests.helpers import FILES, HEBREW, mirrored, write

TEXTS = ["הרכבת הגיעה.", "Voz je stigao."]
RECORDS = [{"text": text} for text in TEXTS]


def read(path, **options):
    return [document.text for document in TextReader(sniff=False, **options).documents(path)]


@pytest.mark.parametrize("name", ["quoted-header.csv", "two-line-header.csv"])
def test_a_quoted_header_may_hold_a_separator_or_a_line_break(name):
    assert read(FILES / name) == ["הרכבת הגיעה לחיפה."]


def test_the_quotes_of_a_plain_tsv_are_text(tmp_path):
    assert read(FILES / "opening-quote.tsv") == ['"זו רק ההתחלה.', "הוא חזר.", 'וזה הסוף."']
    texts = ['"Da."', '"Ne", reče on.', "Kraj."]
    assert read(write(tmp_path / "a.tsv", "\n".join(["text", *texts]))) == texts


@pytest.mark.parametrize("row", ["{1}", "{0}\t{1}", "{1}\t{0}"])
def test_no_line_of_real_news_is_swallowed(row, tmp_path):
    lines = mirrored("ntrex/newstest2019-ref.heb.txt").read_text("utf-8").splitlines()
    rows = [row.format("id", "text"), *(row.format(*pair) for pair in enumerate(lines))]
    assert read(write(tmp_path / "news.tsv", "\n".join(rows))) == lines


_CELL = st.text('aש ,;"\n', max_size=6).map("x{}y".format)


@given(st.lists(st.tuples(_CELL, _CELL), min_size=1, max_size=4), _CELL, st.sampled_from(",;\t"))
def test_a_table_that_a_spreadsheet_saved_comes_back(tmp_path_factory, rows, heading, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([(heading, "text"), *rows])
    path = write(tmp_path_factory.getbasetemp() / "saved.csv", saved.getvalue())
    assert read(path) == [text for _, text in rows]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps(TEXTS),
        "\n".join(map(json.dumps, RECORDS)),
    ],
    ids=["list", "indented", "texts", "lines"],
)
def test_json_is_read_in_its_usual_shapes(content, tmp_path):
    found = list(TextReader().documents(write(tmp_path / "a.json", content)))
    assert [document.text for document in found] == TEXTS
    assert len({document.origin["id"] for document in found}) == 2


def test_one_json_object_is_one_document(tmp_path):
    assert read(write(tmp_path / "a.json", json.dumps(RECORDS[0], indent=1))) == TEXTS[:1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"text": "a"},\n\n{"body": "b"}]', "line 4: this object has no 'text'"),
        ('[\n{"text": "a"}\n{', "line 3: this is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(3),
)
def test_a_fault_in_json_is_named_with_its_line(content, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        read(write(tmp_path / "a.json", content))


def test_a_conll_file_may_be_conllu_or_columns(tmp_path):
    assert read(write(tmp_path / "a.conll", HEBREW.read_bytes())) == read(HEBREW)
    assert read(write(tmp_path / "b.conll", "1\tVoz\tO\n2\tkasni\tO\n\nDa O")) == [
        "Voz kasni",
        "Da",
    ]


def test_a_numbered_word_may_look_like_a_tag(tmp_path):
    assert read(write(tmp_path / "a.conll", "1\tO\tO\n2\tnjoj\tO\n")) == ["O njoj"]


def docx():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.html", "<p>Da</p>", "HTML page.*pandoc"),
        ("a.txt", "\n<!DOCTYPE html><p>Da</p>", "HTML page"),
        ("a.RTF", r"{\rtf1 Da}", "RTF document.*pandoc"),
        ("a", r"{\rtf1 Da}", "RTF document"),
        ("a.docx", docx(), "Word document.*pandoc"),
        ("a.pdf", b"%PDF-1.4\n\xe2\xe3", "PDF document.*pdftotext"),
        ("a.txt", b"%PDF-1.4\n\xe2\xe3", "not text, but application/pdf"),
    ],
    ids=range(7),
)
def test_a_formatted_document_is_refused_by_name(name, content, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        read(write(tmp_path / name, content))


def test_markup_is_read_as_text_when_asked(tmp_path):
    assert read(write(tmp_path / "a.html", "<p>Da"), form=InputFormat.TEXT) == ["<p>Da"]


def test_one_long_line_is_cut_after_stops(tmp_path):
    text = "Voz je stigao u Niš. " * 50_000
    parts = read(write(tmp_path / "a.txt", text))
    assert "".join(parts) == text and all(part.endswith(". ") for part in parts)
    assert max(map(len, parts)) <= 5 * documents.PART_CHARACTERS

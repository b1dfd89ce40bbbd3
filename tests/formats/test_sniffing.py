"""What a file holds is told from its lines, as on standard input, and prose stays prose."""

import csv
import io
import json

import pytest

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.formats.documents import TextReader
from tests.helpers import FILES, HEBREW, command, write

TEXTS = ["Ana spava", "Voz kasni"]
RECORDS = [{"id": i, "text": text} for i, text in enumerate(TEXTS)]
TAGGED = "Ana\tB-PER\nspava\tO\n\nVoz\tO\nkasni\tO\n"


def read(path, **options):
    return [document.text for document in TextReader(sniff=False, **options).documents(path)]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps([{**record, "n": [0] * 300} for record in RECORDS], indent=2),
        json.dumps(TEXTS, indent=2),
        "id,text\n1,Ana spava\n2,Voz kasni",
        "Posts\n\nid\tText\n1\tAna spava\n2\tVoz kasni",
        "id, text\n1, Ana spava\n2, Voz kasni",
        TAGGED,
        TAGGED.replace("\t", " "),
        "-DOCSTART- -X- O\n\n" + TAGGED.replace("\t", " -X- "),
        "Word;Tag\n" + TAGGED.replace("\t", ";").replace("\n\n", "\n;\n"),
        "sentence,token,ner\n1,Ana,B-PER\n1,spava,O\n2,Voz,O\n2,kasni,O",
        "token\tpos\nAna\tPROPN\nspava\tVERB\n\t\nVoz\tNOUN\nkasni\tVERB",
        "# sent_id = 1\n1\tAna\tB-PER\t-\n2\tspava\tO\t-\n\n1\tVoz\tO\t-\n2\tkasni\tO\t-",
        "Ana\tPROPN\nspava\tVERB\n\nVoz\tNOUN\nkasni\tVERB",
        "<s>\nAna\tN\nspava\tV\n</s>\n<s>\nVoz\tN\nkasni\tV\n</s>",
    ],
    ids=lambda content: content[:20],
)
def test_a_format_needs_no_suffix(content, tmp_path):
    assert read(write(tmp_path / "a.dat", content)) == TEXTS


@pytest.mark.parametrize("name", ["a", "a.cupt", "a.conll", "a.tsv"])
def test_conllu_plus_is_read_by_its_own_columns(name, tmp_path):
    content = "# global.columns = UPOS FORM\nX\tAna\nX\tspava\n\nX\tVoz\nX\tkasni"
    assert read(write(tmp_path / name, content)) == TEXTS


def test_conllu_needs_no_suffix(tmp_path):
    assert read(write(tmp_path / "a", HEBREW.read_bytes())) == read(HEBREW)


@pytest.mark.parametrize("name", ["a", "a.tsv", "a.conllu"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_conllu_may_come_from_a_spreadsheet(name, quoting, tmp_path):
    rows = [["# sent_id = 1"], ['# text = " צה"ל'], ["1", '"', *"_" * 8], ["2", 'צה"ל', *"_" * 8]]
    clean = write(tmp_path / "clean.conllu", "\n".join(map("\t".join, rows)))
    writer = csv.writer(content := io.StringIO(), "excel-tab", quoting=quoting)
    writer.writerows([*row, *[""] * 10][:10] for row in rows)
    saved = write(tmp_path / name, content.getvalue() + "\t" * 9)
    assert read(saved) == ['" צה"ל']
    assert to_conllu(*read_conllu(saved)) == to_conllu(*read_conllu(clean))
    assert command("convert", saved) == command("convert", clean)


def test_a_line_of_prose_may_be_longer_than_a_cell_of_the_csv_module(tmp_path):
    csv.field_size_limit(2**17)  # its default
    assert read(write(tmp_path / "a", "Ana spava " * 20_000)) == ["Ana spava " * 20_000]


@pytest.mark.parametrize("name", ["a", "a.tsv", "a.csv", "a.conll"])
def test_a_spreadsheets_tokens_lose_its_header_and_quotes(name, tmp_path):
    path = write(tmp_path / name, (FILES / "spreadsheet-columns.tsv").read_bytes())
    assert read(path) == ['צה"ל הודיע ,', "דנה"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,type,body\n1,text,Ana spava", "--column"),
        ("id,body\n1,Ana spava", "--column"),
        ('{"text": "Ana spava"\n{"text": "Voz kasni"}', "line 1: expected a JSON object"),
        ('{"body": "Ana spava"}', "--column"),
        ("Ana,B-PER\n,,O\nspava,O", "line 2: the word is empty"),
    ],
)
def test_data_that_cannot_be_read_is_not_taken_for_prose(content, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        read(write(tmp_path / "a", content))


def test_a_named_column_makes_a_table(tmp_path):
    assert read(write(tmp_path / "a", "\n".join(["body", *TEXTS])), column="body") == TEXTS


@pytest.mark.parametrize(
    "prose",
    [
        "[1] Voz kasni.\n[2] Ana spava.",
        "[2020]",
        '["Voz kasni", reče Ana.]',
        '["Voz"] je naslov.',
        "{ime} kasni.",
        '{"a": 1} je JSON.',
        '{"a": 1}\nTo je JSON.',
        "# Naslov\n\nVoz kasni.",
        "#voz #kasni",
        "# text = Voz kasni.",
        "1\tVoz opet kasni.\n2\tAna još spava.",
        "1\tMleko\n2\tHleb",
        "Ana:\tGde je voz?\nMarko:\tOpet kasni, kažu.",
        "1\tAna\tGde je voz?\n2\tMarko\tOpet kasni.",
        "\tZdravo\n\tMarko",
        "Well, text, you know\nIs, mostly, prose",
        "Da,naravno\nNe,nikako",
        "The word is out\nAnd the text is in",
        "text\nVoz kasni.",
        "Pošalji E-mail\nUzmi B-vitamin",
        "Krvna grupa O",
        "Ana\nMarko\nVesna",
        "<p>\nVoz opet kasni.\n</p>",
    ],
)
def test_prose_stays_prose(prose, tmp_path):
    assert read(write(tmp_path / "a", prose)) == [prose]

import csv
import json
import re
from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.language import Language
from typer.testing import CliRunner

from spacy_mrl import read_conllu
from spacy_mrl.annotate.redaction import run
from spacy_mrl.cli import app
from spacy_mrl.formats import documents
from tests.helpers import command, read_json, read_records, write

TEXT, HIDDEN = "Jelena Ilić je u Nišu.", "[PER_1] je u [LOC_1]."
OWN = "Marko Jović je u Nišu [ref_1]."
SECRET = re.compile("Jelen|Ili[ćc]|Niš|Nis", re.IGNORECASE)


@Language.component("fails_on_kvar")
def fails_on_kvar(doc):
    if "kvar" in doc.text:
        raise ValueError(doc.text)
    return doc


@cache
def load(name):
    nlp = spacy.load(name)
    nlp.add_pipe("fails_on_kvar")
    return nlp


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "load_pipeline", load)


def redact(*arguments, fails=False, **options):
    """All that was printed."""
    result = CliRunner().invoke(app, ["redact", "sr_mrl_sm", *map(str, arguments)], **options)
    assert bool(result.exit_code) == fails, (result.output, result.exception)
    assert not fails or isinstance(result.exception, ValueError)
    return f"{result.output} {result.exception or ''}"


def put(name, content):
    return write(Path(name), content)


def read_rows(name, delimiter=","):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize("held", [10, 10_000])
def test_a_long_text_has_one_tag_for_a_person_in_all_its_parts(monkeypatch, held):
    monkeypatch.setattr(documents, "PART_CHARACTERS", 10)
    monkeypatch.setattr(run, "_HELD_CHARACTERS", held)
    redact(put("a.txt", f"Marko je pozvao Ilićevu.\n\n{TEXT}\n\nMarko ide."), "-o", "b.txt")
    assert (
        Path("b.txt").read_text()
        == "[PER_1] je pozvao [PER_2].\n\n[PER_2] je u [LOC_1].\n\n[PER_1] ide."
    )
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "b.txt"]


def test_a_table_keeps_its_rows_and_columns_and_names_those_it_left():
    table = "Poruke za Jelenu\n\nID;Sum;Text;From\n"
    table += f"jelena-1;-5;{TEXT};Ana\n;;;\n2;=1+1;=Marko zove;\n3;;;x\n"
    printed = redact(put("a.csv", table.encode("utf-16")), "-o", "b.csv")
    assert read_rows("b.csv", ";") == [
        ["Poruke za [PER_1]"],
        [],
        ["ID", "Sum", "Text", "From"],
        ["[PER]-1", "-5", HIDDEN, "Ana"],
        ["", "", "", ""],
        ["2", "'=1+1", "'=[PER_1] zove", ""],
        ["3", "", "", "x"],
    ]
    assert "left as they were: ID, Sum, From." in printed


def test_several_columns_are_one_document():
    redact(
        put("a.tsv", f"od\tporuka\nIlićeva\t{TEXT}\n"),
        "--column",
        "od",
        "--column",
        "poruka",
        "-o",
        "b.tsv",
    )
    assert read_rows("b.tsv", "\t")[1] == ["[PER_1]", HIDDEN]


def test_nothing_comes_back_through_other_keys():
    meta = {
        "id": "jelena_ilic",
        "about": {"Jelena": ["u Nišu", 7, "064/123-4567"]},
        "n": 0.123456789,
    }
    redact(put("a.json", json.dumps({"Text": TEXT, **meta})), "-o", "b.json")
    about = {"[PER]": ["u [LOC]", 7, "[PHONE]"]}
    assert read_json("b.json") == {
        "Text": HIDDEN,
        "id": "[PER]_[PER]",
        "about": about,
        "n": 0.123456789,
    }


@pytest.mark.parametrize("saved", ["a.conllu", "a.jsonl", "a.iob2"])
@pytest.mark.parametrize("output", ["b.txt", "b.conllu", "b.jsonl"])
def test_nothing_comes_back_through_a_saved_analysis(saved, output, monkeypatch):
    monkeypatch.setattr("spacy_mrl.annotate.run.load_pipeline", load)
    command("annotate", "sr_mrl_sm", put("Jelena.txt", TEXT), "-o", saved)
    redact(saved, "-o", output)
    written = Path(output).read_text()
    assert "[PER_1] je u [LOC_1]" in written and not SECRET.search(written)
    assert output != "b.conllu" or len(read_conllu(output)) == 1


def test_a_folder_gives_a_folder_whose_names_are_clean():
    put("in/Jelena Ilić.txt", TEXT)
    put("in/more/Ilić.csv", f"text\nZdravo\n{TEXT}\n")
    redact("in", "-o", "out")
    assert Path("out/[PER].txt").read_text() == HIDDEN
    assert read_rows("out/more/[PER].csv") == [["text"], ["Zdravo"], [HIDDEN]]
    assert "holds an input" in redact("in", "-o", "in/out/", fails=True)


def test_lines_stay_on_their_lines():
    put("a.txt", f"{TEXT}\n\nkvar Jelena\n{TEXT}\n")
    redact("a.txt", "--input-format", "lines", "-o", "b.txt", fails=True)
    assert Path("b.txt").read_text() == f"{HIDDEN}\n\n\n{HIDDEN}\n"


@pytest.mark.parametrize(
    ("name", "content", "n_lines"),
    [
        ("a.csv", f"text,from\n{TEXT},a\nkvar Jelena,Jelena\nJelena,a,Niš\n{TEXT},b\n", 5),
        (
            "a.jsonl",
            f'{{"text": ["Jelena"]}}\n{{"text": "kvar Jelena", "a": "Niš"}}\n'
            f'{{"text": "{TEXT}"}}\n{{Niš',
            1,
        ),
        ("a.conllu", "1\tNiš\t_\t_\t_\tNiš\t_\t_\t_\t_\n\n1\tJelena" + "\t_" * 8 + "\n", 1),
    ],
)
def test_a_document_that_fails_is_neither_copied_nor_quoted(name, content, n_lines):
    output = Path(f"b{Path(name).suffix.replace('.conllu', '.txt')}")
    printed = redact(put(name, content), "-o", output, fails=True)
    assert f"{name}, line" in printed and not SECRET.search(printed + output.read_text())
    assert len(output.read_text().splitlines()) == n_lines


def test_the_key_is_private_and_leads_back():
    put("a.txt", TEXT)
    for _ in range(2):  # the second run replaces a key that others could read
        redact("a.txt", "--pseudonyms", "--key", "key.jsonl", "-o", "b.txt")
        assert Path("key.jsonl").stat().st_mode & 0o777 == 0o600
        Path("key.jsonl").chmod(0o644)
    text, records = Path("b.txt").read_text(), read_records("key.jsonl")
    assert [own["name"] for own in records] == ["Jelena Ilić", "Niš"] and not SECRET.search(text)
    for old, new in (pair for own in records for pair in own["replacements"].items()):
        text = text.replace(new, old)
    assert text == TEXT
    assert "key of another" in redact("a.txt", "--key", "key.jsonl", "-o", "c.txt", fails=True)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["-o", "a.txt"], "is an input too"),
        (["-o", "b.xlsx"], "would not hold"),
        (["--key", "a.txt"], "is an input too"),
        (["--key", "-"], "a file of its own"),
        (["-o", "b.jsonl", "--key", "b.jsonl"], "passed on with the output"),
        (["--labels", "NAMES"], "Unknown label"),
    ],
)
def test_what_would_lose_or_leak_something_is_refused(flags, said):
    assert said in redact(put("a.txt", TEXT), *flags, fails=True)
    assert [path.read_text() for path in Path().iterdir()] == [TEXT]


def test_an_earlier_file_is_replaced_only_by_a_whole_run_and_if_it_is_ours():
    own = put("own.txt", OWN)
    assert "own-new-1.txt" in redact(put("a.txt", TEXT), "-o", own, fails=True)
    redact("a.txt", "-o", "b.txt")
    redact(put("c.txt", "Zdravo"), "missing.txt", "-o", "b.txt", fails=True)
    redact(put("d.txt", "kvar"), "-o", "b.txt", fails=True)
    assert (own.read_text(), Path("b.txt").read_text()) == (OWN, HIDDEN)

import csv
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from typer.testing import CliRunner

from spacy_mrl import read_conllu
from spacy_mrl.cli import app
from spacy_mrl.formats import documents
from tests.helpers import DATA, HEBREW, analysis, command, read_records, write

FIRST, SECOND = "דנה נסעה לישראל.", "משפחתו גרה בחיפה."


@pytest.fixture
def annotate(parser_folder, tmp_path):
    """Gives the records that were written, and what was reported if the command failed."""

    def run(*arguments):
        output = tmp_path / "out.jsonl"
        flags = ["annotate", parser_folder, *arguments, "-o", output]
        result = CliRunner().invoke(app, list(map(str, flags)))
        errors = f"{result.output} {result.exception}" if result.exit_code else ""
        return read_records(output) if output.exists() else None, errors

    return run


def texts(records):
    return [record["text"] for record in records]


def process(*arguments, **options):
    flags = [sys.executable, "-m", "spacy_mrl", *map(str, arguments)]
    return subprocess.run(flags, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options)


def test_a_folder_of_every_kind_of_file(annotate, tmp_path):
    folder = tmp_path / "in"
    write(folder / "a.txt", f"{FIRST} {SECOND}".encode("windows-1255"))
    write(folder / "b" / "c.jsonl.gz", gzip.compress(json.dumps({"id": 7, "text": FIRST}).encode()))
    write(folder / "d.csv", f"Posts\r\nAuthor;Text\r\n;\r\nme;{SECOND}\r\n".encode("utf-16"))
    write(folder / ".hidden", b"\0")
    records, errors = annotate(folder)
    assert not errors and texts(records) == [f"{FIRST} {SECOND}", FIRST, SECOND]
    assert len(records[0]["sents"]) == 2
    assert (records[1]["id"], records[2]["meta"]) == (7, {"author": "me"})
    assert 0 < records[1]["morpheme_ents"][-1].pop("confidence") <= 1
    assert records[1]["morpheme_ents"][-1] == {"start": 10, "end": 15, "label": "GPE"}
    assert [m["form"] for m in records[1]["tokens"][2]["morphemes"]] == ["ל", "ישראל"]
    assert Doc(spacy.blank("he").vocab).from_json(records[1]).ents[-1].text == "לישראל"


@pytest.mark.parametrize(("form", "n_tokens"), [("lines", 8), ("tokens", 6)])
def test_a_line_is_one_sentence_when_asked(annotate, tmp_path, form, n_tokens):
    path = write(tmp_path / "in.txt", f"{FIRST} {SECOND}\n\n{FIRST}")
    records, _ = annotate(path, "--input-format", form)
    assert [len(record["sents"]) for record in records] == [1, 1]
    assert len(records[0]["tokens"]) == n_tokens


def test_conllu_gives_its_tokens_and_comments_but_not_its_answers(parser_folder, tmp_path):
    wrong = write(tmp_path / "in.conllu", HEBREW.read_text("utf-8").replace("VERB", "X"))
    command("annotate", parser_folder, wrong, "-o", tmp_path / "out.conllu")
    scores = json.loads(command("score", HEBREW, tmp_path / "out.conllu", "--json"))
    assert scores["aligned_upos_f"] == scores["sents_f"] == 1
    assert "# sent_id = 8\n" in (tmp_path / "out.conllu").read_text("utf-8")


def test_the_spacy_format_holds_the_whole_analysis(parser_folder, tmp_path):
    command("annotate", parser_folder, write(tmp_path / "a", FIRST), "-o", tmp_path / "out.spacy")
    nlp = spacy.load(parser_folder)
    (doc,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(nlp.vocab)
    assert analysis(doc) == analysis(nlp(FIRST))


def test_a_long_file_is_read_in_parts_that_add_up_to_it(annotate, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "PART_CHARACTERS", 30)
    text = f"{FIRST}\n{SECOND}\n\n\n" * 3
    records, _ = annotate(write(tmp_path / "in.txt", text))
    assert len(records) == 3 and "".join(texts(records)) == text
    assert all(text[record["offset"] :].startswith(record["text"]) for record in records)


def test_bad_documents_are_named_and_lose_no_other(annotate, tmp_path):
    good = json.dumps({"text": FIRST}).encode()
    too_long = json.dumps({"text": "a" * 1_000_001}).encode()
    bad = [b"{", b'{"text": 5}', b'{"body": ""}', b'{"text": "\\ud800"}', b"\xff\0", too_long]
    write(tmp_path / "in" / "a.jsonl", b"\n".join([good, *bad, good]))
    write(tmp_path / "in" / "b.csv", f'text,n\n"a"b,1\na,b,c\n{SECOND},2')
    write(tmp_path / "in" / "c.png", b"\x89PNG\r\n\x1a\n\0\0")
    records, errors = annotate(tmp_path / "in", tmp_path / "gone.txt")
    assert texts(records) == [FIRST, FIRST, SECOND]
    places = [f"a.jsonl, line {n}" for n in range(2, 8)] + ["b.csv, line 2", "b.csv, line 3"]
    assert all(place in errors for place in [*places, "c.png", "gone.txt", "1,000,000"])


def test_a_run_that_gives_nothing_leaves_the_old_output(annotate, tmp_path):
    write(tmp_path / "out.jsonl", '{"old": 1}')
    records, errors = annotate(write(tmp_path / "in.csv", "body\nשלום"))
    assert records == [{"old": 1}] and "--column" in errors
    assert "is an input too" in annotate(tmp_path / "out.jsonl")[1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.jsonl"]


@pytest.mark.parametrize(
    "arguments",
    [
        "annotate MODEL in -o in/raw.jsonl",
        "annotate MODEL in -o link.jsonl",
        "annotate MODEL in/raw.jsonl -o MODEL/config.cfg",
        "convert in/a.conllu -o in/../in/a.conllu",
        "probe mine in/raw.jsonl -o link.jsonl",
        "probe mine in/raw.jsonl --names in/x.frequencies.tsv -o in/x.jsonl",
        "probe substitute --entities in/a.iob2 --treebank in/a.conllu -o in/a.iob2",
        "probe compare in/raw.jsonl -o in/raw.jsonl",
    ],
)
def test_no_command_writes_over_what_it_reads(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "in/raw.jsonl": json.dumps({"text": FIRST}).encode(),
        "in/a.conllu": (DATA / "people.conllu").read_bytes(),
        "in/a.iob2": (DATA / "people.iob2").read_bytes(),
        "in/x.frequencies.tsv": b"name\nMadona\n",
        "MODEL/config.cfg": b"[nlp]",
    }
    for name, content in files.items():
        write(Path(name), content)
    Path("link.jsonl").symlink_to("in/raw.jsonl")
    with pytest.raises(ValueError, match="is an input too"):
        command(*arguments.split())
    assert {name: Path(name).read_bytes() for name in files} == files


def test_a_table_has_a_row_for_each_morpheme_and_no_formula(parser_folder, tmp_path):
    records = [{"id": "=1+1", "text": FIRST}, {"id": 2, "text": "= 5"}]
    path = write(tmp_path / "in.json", json.dumps(records))
    command("annotate", parser_folder, path, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["form"] for row in rows[:6]] == ["דנה", "נסעה", "ל", "ישראל", ".", "'="]
    wanted = {"document": "'=1+1", "token": "לישראל", "head": "2", "entity": "S-GPE"}
    assert wanted.items() <= rows[3].items()
    assert FIRST[int(rows[3]["start_char"]) : int(rows[3]["end_char"])] == "ישראל"


def test_a_table_of_entities_points_into_a_file_that_is_read_in_parts(
    parser_folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(documents, "PART_CHARACTERS", 20)
    text, output = f"{FIRST}\n\n{SECOND}\n", tmp_path / "out.csv"
    path = write(tmp_path / "in.txt", text)
    command("annotate", parser_folder, path, "--format", "entities", "-o", output)
    with output.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["base_form"] for row in rows] == ["דנה", "ישראל", "חיפה"]
    assert all(text[int(r["start_char"]) : int(r["end_char"])] == r["text"] for r in rows)


def test_a_conll_file_gives_its_own_tokens(annotate, tmp_path):
    path = write(tmp_path / "a.conll", "-DOCSTART- O\n\nתל-אביב B-LOC\nיפה O\n\nכן O\n")
    records, errors = annotate(path)
    assert not errors and [len(record["tokens"]) for record in records] == [2, 1]


def test_standard_input_goes_to_standard_output_whatever_the_locale(parser_folder, tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = process("annotate", parser_folder, input=FIRST.encode(), env=environment)
    assert result.returncode == 0 and b"Annotating" in result.stderr
    assert [doc.text for doc in read_conllu(write(tmp_path / "out", result.stdout))] == [FIRST]


def test_a_wrong_model_is_one_short_message():
    result = process("annotate", "no-such-model", HEBREW)
    assert result.returncode == 1 and not result.stdout
    assert result.stderr.startswith(b"Error: no-such-model is not a spaCy pipeline")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_short_message():
    with Path("/dev/full").open("wb") as full:
        result = process("convert", HEBREW, stdout=full)
    assert result.returncode == 1
    assert (
        result.stderr == b"Error: No space left on device. Free some space, or write elsewhere.\n"
    )

"""An output holds what its suffix promises, and never costs the user another file."""

import gzip
import json
from pathlib import Path

import pytest
import spacy

from tests.helpers import DATA, SERBIAN, command, read_records, write

ARTICLE = "Madona peva u Nišu."
CONTENTS = {
    ".txt": ARTICLE,
    "": ARTICLE,
    ".conllu": (DATA / "people.conllu").read_text("utf-8"),
    ".iob2": SERBIAN.read_text("utf-8"),
    ".jsonl": json.dumps({"text": ARTICLE, "label": [[0, 6, "PER"]]}),
    ".csv": f"id,text\n1,{ARTICLE}",
    ".json": json.dumps([{"text": ARTICLE}]),
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    spacy.blank("sr").to_disk(folder := tmp_path_factory.mktemp("blank"))
    return folder


@pytest.fixture
def run(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("in.txt"), ARTICLE)
    return lambda line: command(*(model if word == "MODEL" else word for word in line.split()))


def snapshot():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def assert_refused(run, line, message):
    before = snapshot()
    with pytest.raises(ValueError, match=message):
        run(line)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("suffix", "form"), [("bio", "iob2"), ("BIOSE", "bioes"), ("ndjson", "jsonl")]
)
def test_a_formats_other_suffixes_choose_it_too(run, suffix, form):
    run(f"convert {SERBIAN} -o a.{suffix}")
    run(f"convert {SERBIAN} -o b --format {form}")
    assert Path(f"a.{suffix}").read_bytes() == Path("b").read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        *(f"annotate MODEL in.txt -o a.{s}" for s in ("json", "xlsx", "xml.gz", "cupt", "csv.zst")),
        "annotate MODEL in.txt -o a.xlsx --format csv",
        "convert in.txt -o a.json",
        "probe mine in.txt -o a.csv",
        "probe substitute --entities in.txt --treebank in.txt -o a.conllu",
        "probe compare in.txt -o a.csv",
        "benchmark -o a.html",
    ],
)
def test_a_suffix_that_would_mislead_is_refused(run, line):
    assert_refused(run, line, "would not hold what .* promises")


def test_mined_sentences_are_compressed_if_their_suffix_says_so(run):
    write(Path("in.txt"), "Tu je Angela Merkel.")
    run("probe mine in.txt -o a.jsonl.gz")
    assert json.loads(gzip.decompress(Path("a.jsonl.gz").read_bytes()))["mentions"]


@pytest.mark.parametrize("suffix", CONTENTS)
@pytest.mark.parametrize("start", ["annotate MODEL", "convert --format jsonl", "probe mine"])
def test_a_pattern_after_o_loses_none_of_its_matches(run, start, suffix):
    names = [write(Path(name + suffix), CONTENTS[suffix]).name for name in ("ana", "Bor", "cer")]
    for matches in (names, sorted(names)):  # as a locale sorts them, and as C does
        assert_refused(run, f"{start} -o {' '.join(matches)}", "first match of a pattern")


@pytest.mark.parametrize("suffix", [".txt", "", ".jsonl", ".csv"])
@pytest.mark.parametrize("options", ["", "in.txt", "in.txt --format conllu"])
def test_a_users_only_document_is_not_taken_for_an_output(run, suffix, options):
    write(Path(f"a{suffix}"), CONTENTS[suffix])
    assert_refused(run, f"annotate MODEL {options} -o a{suffix}", "not an output of this command")


def test_a_report_leaves_the_users_own_files(run):
    write(Path("report.md"), "# My report")
    assert_refused(run, f"report {DATA} -o .", "report.md exists, and is not an output")


@pytest.mark.parametrize(
    "line",
    [
        *(f"annotate MODEL in.txt -o out.{s}" for s in ("conllu", "jsonl", "csv", "tsv.gz", "txt")),
        *(f"convert in.iob2 -o out --format {f}" for f in ("spacy", "bmes", "entities", "jsonl")),
        "convert -o a.iob2 in.iob2",
        "convert -o out.iob2 in.iob2",
        "probe mine in.txt -o out.jsonl",
    ],
)
def test_a_command_replaces_its_own_output(run, line):
    output, contents = Path(line.partition("-o ")[2].split()[0]), set()
    for name in ("Angela Merkel", "Hilari Klinton"):
        write(Path("in.txt"), f"Tu je {name}.")
        write(Path("in.iob2"), "{}\tB-PER\n{}\tI-PER\n".format(*name.split()))
        run(line)
        contents.add(output.read_bytes())
    assert len(contents) == 2
    assert not any(name.startswith(".") for name in snapshot())


def test_a_pattern_with_one_match_loses_no_treebank(run):
    write(Path("gold.conllu"), CONTENTS[".conllu"])
    assert_refused(run, "annotate MODEL in.txt -o gold.conllu", "holds a corpus")
    for _ in range(2):  # an analysis of a treebank looks like one
        run("annotate MODEL gold.conllu -o predicted/a.conllu")


def test_standard_output_may_be_named(run):
    assert run("convert -o /dev/stdout " + str(SERBIAN)) == run(f"convert {SERBIAN}") != ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("annotate MODEL empty.txt mistyped.txt", "There is no mistyped.txt"),
        ("annotate MODEL in.txt mistyped.txt", "There is no mistyped.txt"),
        ("annotate MODEL empty.txt bad.pdf", "nothing was written"),
        ("annotate MODEL empty.txt", "has no text"),
        ("probe mine empty.txt", "has no text"),
    ],
)
def test_a_run_that_gives_nothing_replaces_nothing(run, line, message):
    write(Path("empty.txt"), "")
    write(Path("bad.pdf"), "%PDF")
    run(f"{' '.join(line.split()[:2])} in.txt -o good.jsonl")
    assert_refused(run, f"{line} -o good.jsonl", message)


def test_a_run_with_a_bad_document_is_saved_beside_an_earlier_output(run):
    run("annotate MODEL in.txt -o good.jsonl")
    Path("good.jsonl").chmod(0o600)
    write(Path("more.jsonl"), '{"text": "Da."}\n{')
    with pytest.raises(ValueError, match="left out the 1"):
        run("annotate MODEL more.jsonl -o good.jsonl")
    assert [record["text"] for record in read_records("good.jsonl")] == [ARTICLE]
    assert [record["text"] for record in read_records("good-incomplete-1.jsonl")] == ["Da."]
    assert Path("good-incomplete-1.jsonl").stat().st_mode & 0o777 == 0o600

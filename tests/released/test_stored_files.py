"""What users stored with a release opens whole, and gives that release's answers."""

import re
import shutil
from pathlib import Path

import numpy
import pytest
import safetensors.numpy
import spacy
from spacy.tokens import DocBin

from spacy_mrl.runtime.encoder.graph import Graph
from tests.helpers import command, read_json, read_records
from tests.released.answers import ARCHIVES, TEXTS, describe, list_confidences

pytestmark = pytest.mark.usefixtures("stored")
first_release = pytest.mark.parametrize("unpacked", ARCHIVES[:1], indirect=True, ids=["0.3.0"])
since_0_5 = pytest.mark.parametrize("unpacked", ARCHIVES[2:], indirect=True, ids=lambda p: p.name)


def test_every_pipeline_gives_its_answers_and_does_so_when_saved_again(request):
    shutil.rmtree("tiny")
    for name, expected in read_json("answers.json").items():
        nlp = spacy.load(f"pipelines/{name}")
        found = list(map(describe, nlp.pipe(TEXTS)))
        nlp.to_disk("again")
        assert list(map(describe, spacy.load("again").pipe(TEXTS))) == found, name
        if nlp.has_pipe("mrl_morphemes") and "0.3.0" in request.node.name:
            # That release tagged the last text's brackets as words, which bore on its tree too.
            (*found, last), (*expected, stored) = found, expected
            tags = [[t[0], t[0], "PUNCT", ""] if t[0] in "[]" else t[:4] for t in stored["tokens"]]
            assert [token[:4] for token in last["tokens"]] == tags, name
            assert last["morpheme_ents"] == stored["morpheme_ents"], name
        assert found == expected, name
        shutil.rmtree("again")


def test_a_docbin_keeps_every_annotation():
    docs = DocBin().from_disk("analysed.spacy").get_docs(spacy.blank("xx").vocab)
    expected = [answer for answers in read_json("answers.json").values() for answer in answers]
    assert list(map(describe, docs)) == expected
    assert all(any(answer[key] for answer in expected) for key in expected[0])


@since_0_5
def test_confidences_are_kept_by_pipelines_and_by_a_default_docbin():
    expected, answers = read_json("confidences.json"), read_json("answers.json")
    stored = list(DocBin().from_disk("default.spacy").get_docs(spacy.blank("xx").vocab))
    assert list_confidences(stored) == expected and any(expected)
    morphemes = [answer["morphemes"] for own in answers.values() for answer in own]
    assert [describe(doc)["morphemes"] for doc in stored] == morphemes
    docs = [doc for name in answers for doc in spacy.load(f"pipelines/{name}").pipe(TEXTS)]
    assert list_confidences(docs) == pytest.approx(expected, abs=0.01)


@since_0_5
def test_saved_jsonl_gives_the_same_table_of_entities():
    command("convert", "text-jsonl", "--format", "entities", "-o", "new.csv")
    assert Path("new.csv").read_bytes() == Path("text-entities").read_bytes()
    assert ",KIN," in Path("new.csv").read_text("utf-8")


def test_metrics_give_the_same_tables():
    def figures(path):  # intervals and p-values are drawn anew, and the overview repeats others
        tables = Path(path).read_text("utf-8").split("\n## ", 1)[1]
        tables = re.sub("(can't segment|intervals from resampling).*", "", tables)
        return re.sub(r" \[.*?\](, p . [\d.]+)?|\*\*", "", tables)

    command("report", "metrics", "--all", "-o", "new")
    assert figures("new/report.md") == figures("report.md")
    command("report", "metrics", "-o", "latest")
    assert "mean ± standard deviation of 2 runs" in figures("latest/report.md")


def flatten(value, place=""):
    if not isinstance(value, dict | list):
        return {place: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, part in parts for k, v in flatten(part, f"{place}/{key}").items()}


def content(path):
    """Without the intervals of 0% and 100%, which 0.3.0 gave as points, and without those of the
    NER probe, which resampled names until 0.4.0.
    """
    result = read_json(path)
    intervals = () if "sr-names" in str(path) else result["intervals"].items()
    result["intervals"] = {k: v for k, v in intervals if result["scores"][k] not in (0, 1)}
    changing = {"format", "hardware", "versions", "by_sentence"}
    return flatten({key: result[key] for key in result.keys() - changing})


@pytest.mark.parametrize(
    ("result", "arguments"),
    [
        ("sr-gender-tiny", "gender tiny --names names.csv"),
        ("sr-names-gazetteer", "ner pipelines/gazetteer --sentences real.jsonl"),
    ],
)
@pytest.mark.filterwarnings("ignore:Can't find")
def test_a_probes_answers_are_not_asked_again_and_give_the_same_result(result, arguments):
    probe_again(result, arguments)


@since_0_5
def test_nor_are_the_morphology_probes():
    probe_again("sr-morphology-own-small", "morphology pipelines/small --sentences real.jsonl")


def probe_again(result, arguments):
    path = Path("probes", f"{result}.json")
    logs = {log: log.read_bytes() for log in Path("probes/answers").iterdir()}
    before, items = content(path), read_records(path.with_suffix(".items.jsonl"))
    path.unlink()
    command("probe", *arguments.split())
    assert {log: log.read_bytes() for log in Path("probes/answers").iterdir()} == logs
    assert content(path) == pytest.approx(before)
    again = read_records(path.with_suffix(".items.jsonl"))
    assert all(old.items() <= new.items() for old, new in zip(items, again, strict=True))


def test_a_probes_result_is_judged_again_with_nothing_lost():
    command("probe", "verdicts", "probes/sr-gender-tiny.json", "-o", "verdicts.csv")
    command("probe", "judge", "probes/sr-gender-tiny.json", "verdicts.csv", "-o", "new.json")
    found = {key: value for key, value in content("new.json").items() if "/verdicts" not in key}
    assert found == pytest.approx(content("probes/sr-gender-tiny.json"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"0.query.scale": numpy.full(32, numpy.nan, "float32")}, "0.query.scale is not finite"),
        ({"1.mix.weight": numpy.zeros((32, 32), "float32")}, "1.mix.weight is in float32"),
        ({"words.weight": numpy.zeros((9, 32), "int8")}, "no words.weight of the shape"),
    ],
)
@first_release
def test_an_export_without_checksums_is_still_checked(change, cause):
    path = "pipelines/int8/mrl_encoder/checkpoint/stack.safetensors"
    with safetensors.safe_open(path, "np") as file:
        metadata = file.metadata()
    safetensors.numpy.save_file(safetensors.numpy.load_file(path) | change, path, metadata)
    with pytest.raises(ValueError, match=cause):
        spacy.load("pipelines/int8")


@first_release
def test_an_export_keeps_its_arithmetic_when_it_is_saved_again():
    spacy.load("pipelines/int8").to_disk("again")
    for path in ("pipelines/int8", "again"):
        stack = spacy.load(path).get_pipe("mrl_encoder").checkpoint.stack
        nodes = Graph(stack, [1], classify=False, signed=False).model.graph.node
        assert "SkipLayerNormalization" in {node.op_type for node in nodes}

"""A user's own files, and a kind of task of their own."""

import json
import re
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens.underscore import Underscore

from spacy_mrl import read_conllu
from spacy_mrl.studies.results.mistakes import list_errors
from spacy_mrl.studies.workflow import tasks
from spacy_mrl.studies.workflow.tasks.task import Task
from tests.helpers import HEBREW, ROOT, SERBIAN, command, mirrored, write
from tests.studies.workflow.projects import copy_project, metrics, put_samples

WORD = "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, tiny_bert):
    monkeypatch.chdir(tmp_path)
    copy_project(tmp_path, tiny_bert)


def step(stage, *flags):
    return command("step", stage, "--encoder", "my encoder", *flags)


def add_task(entry):
    with Path("configs/tasks.yml").open("a", encoding="utf-8") as file:
        file.write(entry)


def convert(**files):
    for name, text in ({"train": WORD, "dev": WORD, "test": WORD} | files).items():
        if text is not None:
            Path(f"my-{name}.conllu").write_text(text)
    step("assets", "--treebank", ".")
    return step("convert", "--treebank", ".")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"dev": None}, "has no dev file"),
        ({"test": ""}, "test split, in .*my-test.conllu, is empty"),
        ({"extra": WORD}, "my-extra.conllu is in no split"),
        ({"train": WORD.replace("X", "_")}, "my-train.conllu has no POS tags"),
        ({"train": WORD + "Plain text.\n"}, "my-train.conllu, line 3: expected 10 columns"),
    ],
)
def test_bad_data_is_named(files, message):
    with pytest.raises(ValueError, match=message):
        convert(**files)


def test_parts_are_joined_and_faults_are_counted_but_kept():
    broken = WORD.replace("\t0\t", "\t1\t").replace("_\n", "biose=B-PER\n")
    found = convert(train_b=broken)
    assert re.search(
        "train: sentences 2, .* ill formed tag sequences 1, .* broken trees 1 dev", found
    )


def test_a_users_own_extensions_change_no_count_and_no_error(monkeypatch):
    gold, predicted = (read_conllu(HEBREW)[0] for _ in range(2))
    predicted.set_ents([])
    expected = convert(train=HEBREW.read_text("utf-8")), list(list_errors(gold, predicted))
    theirs = ("theirs", None, None, None)
    monkeypatch.setitem(Underscore.token_extensions, "morphemes", theirs)
    monkeypatch.setitem(Underscore.doc_extensions, "morpheme_ents", theirs)
    counts = re.search(r"train: .* test", expected[0])[0]
    assert counts in step("convert", "--treebank", ".", "--force", "true")
    assert list(list_errors(gold, predicted)) == expected[1] != []


def test_a_task_may_name_local_files_and_a_change_to_them_is_noticed(tmp_path):
    page = (ROOT / "docs/own-data.md").read_text("utf-8")
    add_task(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    Path("my-corpus").mkdir()
    for split in ("train", "dev", "test"):
        shutil.copy(SERBIAN, f"my-corpus/{split}.iob2")
    step("evaluation", "--tasks", "my-entities", "--strict", "true")
    assert len(metrics(tmp_path, "my-entities-my-encoder-quick")["data"]["files"]) == 3
    assert "up to date" in step("convert", "--tasks", "my-entities")
    Path("my-corpus/test.iob2").write_bytes(SERBIAN.read_bytes() * 2)
    step("assets", "--tasks", "my-entities")
    assert "done in" in step("convert", "--tasks", "my-entities")


@pytest.mark.parametrize(
    ("lang", "text", "span", "score"),
    [
        ("sr", "Marko ima {} godina.", [0, 5], "ents_f"),
        ("he", "{:02} נסעה לישראל.", [9, 14], "morpheme_ents_f"),
    ],
    ids=["sr", "he"],
)
def test_a_folder_of_labels_is_split_trained_on_and_scored(lang, text, span, score, tmp_path):
    put_samples(tmp_path)
    records = [{"text": text.format(n), "label": [[*span, "NAME"]]} for n in range(40)]
    write(Path("my labels/export.json"), json.dumps(records))
    step("evaluation", "--entities", "my labels", "--lang", lang, "--strict", "true")
    result = metrics(tmp_path, "my-labels-my-encoder-quick")
    sizes = [split["sentences"] for split in result["data"]["splits"].values()]
    assert sum(sizes) == 40 and min(sizes) > 0 and result["scores"][score] is not None
    assert metrics(tmp_path, "my-labels-baseline-quick")["data"] == result["data"]
    nlp = spacy.load("training/my-labels-my-encoder-quick/model-best")
    assert nlp.get_pipe("mrl_ner").labels == ("NAME",) and len(nlp(text.format(50))) > 3


def test_sr_ud_has_the_whole_treebank():
    mirrored("serbian-set-train/sr_set-ud-train.spacy")
    step("assets", "--tasks", "sr-ud")
    printed = step("convert", "--tasks", "sr-ud")
    assert re.findall(r"sentences ([\d,]*\d)", printed) == ["3,328", "536", "520"]


def test_the_architecture_page_adds_a_kind_of_task_with_one_class(tmp_path, monkeypatch):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    code, entry = re.findall(r"```(?:py|yaml)\n(.*?)```", page, re.DOTALL)
    Path("topics.py").write_text(code)
    monkeypatch.setattr(Task, "kinds", dict(Task.kinds))
    monkeypatch.setattr(tasks, "__path__", [str(tmp_path)])
    tasks.import_kinds()
    add_task(entry)
    lines = [{"text": "Pada kiša.", "topic": "weather"}, {"text": "Pao je gol.", "topic": "sport"}]
    for split in ("train", "dev", "test"):
        Path(f"{split}.jsonl").write_text("\n".join(map(json.dumps, lines * 100)))
    printed = step("evaluation", "--tasks", "sr-topics", "--strict", "true")
    for system in ("my-encoder", "baseline"):
        assert metrics(tmp_path, f"sr-topics-{system}-quick")["scores"]["cats_accuracy"] == 1
    assert "Accuracy" in printed and "Serbian topics" in Path("metrics/report.md").read_text(
        "utf-8"
    )

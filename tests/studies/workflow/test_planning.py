"""What a project's files and variables are planned as, and what is said of their faults."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from spacy_mrl.errors import MrlError
from spacy_mrl.studies.workflow.commands import plan_stage
from spacy_mrl.studies.workflow.plan import order_steps
from spacy_mrl.studies.workflow.variables import Stage, Variables
from tests.helpers import DATA, ROOT, command


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("init", ".")


def plan(stage="evaluation", **variables):
    return plan_stage(Stage(stage), Variables(**variables))


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def change_tasks(**changes):
    tasks = yaml.safe_load(Path("configs/tasks.yml").read_text("utf-8"))
    for name, (like, keys) in changes.items():
        tasks[name.replace("_", "-")] = tasks[like] | keys
    Path("configs/tasks.yml").write_text(yaml.safe_dump(tasks, sort_keys=False))


def test_the_project_and_the_makefile_pass_every_variable_on():
    declared = yaml.safe_load(Path("project.yml").read_text("utf-8"))["vars"]
    flags = dict(re.findall(r"--([\w-]+) \S+vars\.(\w+)", declared.pop("flags")))
    assert flags == {name.replace("_", "-"): name for name in Variables.model_fields}
    assert declared | {"seed": str(declared["seed"])} == Variables().model_dump()
    given = [f"{name.upper()}=a b".replace("LANG", "TREEBANK_LANG") for name in declared]
    make = subprocess.run(["make", "-nC", ROOT, "evaluate", *given], capture_output=True, text=True)
    assert re.findall(r'"--vars.(\w+)=a b"', make.stdout) == list(declared)


@pytest.mark.parametrize("stage", ["evaluation", "distil", "pretrain", "studies"])
def test_no_two_steps_share_a_name_or_a_file(stage):
    """Both `he-ud` over seq2seq-mbert and `he-ud-seq2seq` over mbert ask for one name."""
    for name in ("seq2seq-mbert", "morph-mbert", "1-mbert", "silver", "a/model", "b/model"):
        Path(name).mkdir(parents=True)
    encoders = "silver,mbert,seq2seq-mbert,morph-mbert,1-mbert,a/model,b/model"
    planned = plan(stage, tasks="all", encoders=encoders, size="full")
    steps = order_steps(planned.goals)
    outputs = [path for step in steps for path in step.outputs]
    assert len(set(outputs)) == len(outputs)
    assert len({(step.stage, step.name) for step in steps}) == len(steps)
    if stage == "evaluation":
        rows = {task.name: rows for task, rows in planned.tasks}
        first, second = rows["he-ud"]["seq2seq-mbert"], rows["he-ud-seq2seq"]["mbert"]
        assert (first.name, first.training.config.name) == ("he-ud-seq2seq-mbert", "morphemes.cfg")
        assert (second.name, second.training.config.name) == (f"{first.name}-2", "seq2seq.cfg")
        assert rows["he-ud"]["baseline"] is rows["he-ud-seq2seq"]["baseline"]


def test_a_gender_probe_in_another_language_has_its_own_name_and_needs_its_own_names():
    shutil.copy(DATA / "polish.yml", ".")
    Path("names.txt").write_text("Anna Nowak\n")
    polish = {"templates": "polish.yml"}
    for added, message in [
        ({"lang": "pl"}, "at lang: the templates are in pl"),
        ({"names": "names.txt"}, "at names"),
    ]:
        change_tasks(sr_gender=("sr-gender", polish))
        with pytest.raises(MrlError, match=message):
            plan(tasks="sr-gender")
        polish |= added
    serbian = {"lang": "sr", "templates": None, "script": "cyrillic"}
    change_tasks(sr_gender=("sr-gender", polish), cyrillic=("sr-gender", serbian))
    found = [(goal.name, goal.header.title) for goal in plan(tasks="sr-gender,cyrillic").goals]
    assert found[0] == ("pl-gender-mbert-quick", "Masked-gender probe, pl")
    assert found[1][0] == "cyrillic-mbert-quick"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "tasks",
            "  corpus: {file",
            "  corpsu: {file",
            "in he-ud: unknown key 'corpsu'. Did you mean corpus?",
        ),
        (
            "tasks",
            "kind: entities",
            "kind: entites",
            "in he-nemo, at kind: .* Did you mean entities?",
        ),
        ("tasks", "  kind: entities\n", "", "in he-nemo, at kind: this key is missing"),
        (
            "tasks",
            "asset: bclm",
            "asset: blcm",
            "in he-ud, at asset: assets.manifest.yml has no 'blcm'",
        ),
        ("tasks", "  asset: bclm\n", "", "in he-ud, at corpus: there is no file ud_fixed.conllu"),
        ("tasks", "epochs: 5", "epochs: many", "in he-ud, at sizes.quick.epochs: .* valid number"),
        ("tasks", "config: ner.cfg", "config: nre.cfg", "in he-nemo, at config: there is no file"),
        ("tasks", "lang: he", "lang: hebrew", "in he-ud, at lang: spaCy has no language"),
        (
            "tasks",
            "trained_by: sr-ner",
            "trained_by: sr-nre",
            "in sr-names, at trained_by: .* sr-ner?",
        ),
        (
            "tasks",
            "segmenter: he-spmrl",
            "segmenter: he-nemo-morph",
            "in he-nemo-morph, at segmenter",
        ),
        ("tasks", "- ntrex/", "- ntrx/", "in sr-names, at sentences: .* Did you mean ntrex?"),
        ("tasks", "he-spmrl:", "he-ud:", "is not valid YAML: line .* repeats 'he-ud'"),
        ("tunings", "layers: 4", "layer: 4", "in top: unknown key 'layer'. Did you mean layers?"),
        (
            "tunings",
            "{epochs: 4}",
            "{epochs: 0}",
            "in top, at sizes.full.epochs: .* greater than 0",
        ),
        ("texts", "he-bmc", "sr-gender", "in he, at corpora: expected a task that trains"),
        (
            "encoders",
            "# mine: ~/models/my-encoder",
            "mine: {encodr: a}",
            "in mine: unknown key 'encodr'",
        ),
        (
            "manifest",
            "  licence: CC BY-NC-SA 4.0\n",
            "",
            "in bclm, at licence: this key is missing",
        ),
        ("manifest", "617cbaa0", "617", "in bclm, at files.bclm-1.0.2.tar.gz"),
    ],
)
def test_a_fault_names_the_file_the_entry_and_the_key(name, old, new, message):
    edit(f"{'assets' if name == 'manifest' else 'configs'}/{name}.yml", old, new)
    with pytest.raises(MrlError, match=f"{name}.yml,? {message}"):
        plan("distil" if name == "texts" else "evaluation", tasks="all")


def test_an_entry_without_a_kind_is_not_taken_for_a_probe_when_its_corpus_is_misspelt():
    edit("configs/tasks.yml", "  kind: hebrew-treebank\n", "")
    edit("configs/tasks.yml", "  corpus: {file", "  corpsu: {format: hebrew-treebank, file")
    with pytest.raises(MrlError, match=r"in he-ud: unknown key 'corpsu'\. Did you mean corpus"):
        plan()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size ful", "Did you mean full?"),
        ("--tasks he-du", "Did you mean he-ud?"),
        ("--encoders mbert,XLM-R", "Did you mean xlmr?"),
        ("--encoder alephbert-small", "no public checkpoint"),
        ("--tasks ,", "No task was chosen"),
        ("--tuning ful", "Did you mean full?"),
        ("--seed 1;2", "such as 0,1,2"),
        ("--strict perhaps", "at strict: .* boolean"),
    ],
)
def test_a_wrong_variable_is_named(flags, message):
    with pytest.raises(MrlError, match=message):
        command("step", "train", *flags.split())

"""The manual's examples, run on the small pipelines and on tiny models, and its links."""

import gzip
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import spacy.cli
import typer
from typer.testing import CliRunner
from weasel.util import load_project_config

from spacy_mrl import read_conllu
from spacy_mrl.cli import app
from spacy_mrl.studies.pretrain import vocabulary
from spacy_mrl.studies.workflow import commands
from tests.helpers import (
    DATA,
    HEBREW,
    MBERT,
    ROOT,
    SERBIAN,
    command,
    overfit,
    save_parser,
    save_tiny,
    untrained,
    write,
)

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```(python|sh)\n(.*?)```(?:\n\n```\n(.*?)```)?", re.DOTALL)
OTHER_PROGRAMS = ("make", "pip", "python", "source")
# These need a server, a cluster or minutes, and have tests of their own. Their flags are checked.
NOT_RUN = re.compile("benchmark|probe names|--ray")
SMALLER = {
    "probe gender": "--women 2 --men 1",
    "pretrain oscar": "--preset tiny --vocab-size 28 --epochs 0",
    "train configs": "--training.max_steps 1",
}


@pytest.fixture(scope="module")
def parser_folder(tmp_path_factory, tiny_bert):
    """A pipeline that has learnt the manual's sentences by heart."""
    folder = tmp_path_factory.mktemp("manual")
    treebank = folder / "all.conllu"
    treebank.write_bytes(HEBREW.read_bytes() + (DATA / "readme.conllu").read_bytes())
    nlp = untrained("he", "mrl_morphemes", tiny_bert)
    overfit(nlp, read_conllu(treebank, nlp.vocab)).to_disk(folder / "segmenter")
    return save_parser(folder / "parser", tiny_bert, folder / "segmenter", treebank)


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory, tiny_bert, parser_folder, serbian_folder):
    labels = {0: "O", 1: "B-PER", 2: "I-PER"}
    folder = tmp_path_factory.mktemp("tagger")
    tagger = save_tiny(folder, "AutoModelForTokenClassification", id2label=labels)
    return {
        "dslim/bert-base-NER": tagger,
        MBERT: tiny_bert,
        "FacebookAI/xlm-roberta-base": tiny_bert,
        '"mrl_gender_probe")': f'"mrl_gender_probe", config={{"model": "{tiny_bert}"}})',
        "training/he-ud-mbert/model-best": str(parser_folder),
        "training/he-ud-xlmr-fast-taught/model-best": str(parser_folder),
        "training/sr-ner-mbert/model-best": str(serbian_folder),
        "~/UD_Turkish-IMST": "turkish",
    }


@pytest.fixture
def project(tmp_path, monkeypatch, tiny_bert, stand_ins):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(vocabulary, "MBERT", tiny_bert)
    # A workflow is planned, which checks its variables. Running them is tested elsewhere.
    monkeypatch.setattr(commands, "run_stage", commands.plan_stage)
    command("init", ".")
    for name in ("tiny", "other", "my-model"):
        shutil.copytree(tiny_bert, name)
    tagger = f"{{token-classification: {stand_ins['dslim/bert-base-NER']}}}"
    Path("configs/encoders.yml").write_text(f"mbert: tiny\nxlmr: other\ndavlan: {tagger}")
    for config in Path("configs").glob("*.cfg"):
        config.write_text(config.read_text("utf-8").replace(MBERT, "tiny"), "utf-8")
    for name in ("treebank", "gold", "predicted"):
        shutil.copy(HEBREW, f"{name}.conllu")
    for suffix in ("iob2", "conllu"):
        shutil.copy(DATA / f"people.{suffix}", f"dev.{suffix}")
    shutil.copy(SERBIAN, "entities.bmes")
    write(Path("lexicon.jsonl"), '{"form": "דנה", "labels": ["PROPN"]}')
    for name in ("labels.jsonl", "my-labels/all.jsonl"):
        write(Path(name), '{"text": "דנה נסעה לישראל.", "label": [[10, 15, "LOC"]]}')
    Path("train.conllu").write_bytes(HEBREW.read_bytes() * 13)  # enough for `spacy debug data`
    command("convert", "train.conllu", "-o", "train.spacy")
    for name in ("dev", "corpus/he-ud/test"):
        command("convert", HEBREW, "-o", f"{name}.spacy")
    text = "\n".join(f"Peva Ana{' la' * n}." for n in range(60)) + "\nPeva Megan Markl."
    for split in ("train", "dev", "test"):
        Path("turkish").mkdir(exist_ok=True)
        shutil.copy(HEBREW, f"turkish/{split}.conllu")
    for name in ("articles", "oscar", "wikipedia", "my-domain"):
        Path(name).mkdir()
        Path(name, "a.txt").write_text(text[:50] if name == "articles" else text)
    for name in ("corpus", "tweets"):
        Path(f"{name}.txt.gz").write_bytes(gzip.compress(text.encode()))
    shutil.copytree(ROOT / "results", "metrics")


def run_line(line):
    if line.startswith("echo"):
        line = line.replace("| spacy-mrl", f"| {shlex.quote(sys.executable)} -m spacy_mrl")
        assert subprocess.run(line, shell=True, check=True, capture_output=True).stdout
        return
    line = re.sub(r"torchrun .* -m spacy_mrl", "spacy-mrl", line)
    program, *words = shlex.split(line, comments=True)
    words += next((flags.split() for start, flags in SMALLER.items() if start in line), [])
    if words[:2] == ["project", "run"]:
        plan_workflow(*words[2:])
    elif NOT_RUN.search(line):
        found = typer.main.get_command(app)
        while hasattr(found, "commands"):
            found = found.commands[words.pop(0)]
        found.make_context(program, words)
    elif program not in OTHER_PROGRAMS:
        tool = {"spacy-mrl": app, "spacy": spacy.cli.app}[program]
        result = CliRunner().invoke(tool, words, catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.output}"


def plan_workflow(name, folder=".", *flags):
    overrides = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    known = load_project_config(Path(folder))["vars"]
    assert all(key.removeprefix("vars.") in known for key in overrides)
    config = load_project_config(Path(folder), overrides=overrides)
    scripts = {entry["name"]: entry["script"][0] for entry in config["commands"]}
    for step in config["workflows"].get(name, [name]):
        command(*shlex.split(scripts[step])[3:])


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=lambda page: page.stem
)
def test_the_examples_run_and_print_what_the_page_shows(page, project, stand_ins, capsys):
    names = {"spacy": spacy}
    for language, code, shown in EXAMPLE.findall(page.read_text("utf-8")):
        for real, tiny in stand_ins.items():
            code = code.replace(real, tiny)
        if language == "python":
            capsys.readouterr()
            exec(code, names)
            assert list(map(str.rstrip, capsys.readouterr().out.splitlines())) == shown.splitlines()
            continue
        for line in code.replace("\\\n", " ").splitlines():
            run_line(line.replace("davlan bertic", "davlan"))


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            if not target.exists() or anchor not in ["", *anchors]:
                broken.append((page.name, path, anchor))
    assert broken == []


def test_every_result_is_cited_and_every_citation_has_its_result():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    cited = {name: set(ROOT.glob(name)) for name in re.findall(r"`(results/[^`]+?)/?`", pages)}
    assert all(cited.values()) and set().union(*cited.values()) == set(ROOT.glob("results/*"))

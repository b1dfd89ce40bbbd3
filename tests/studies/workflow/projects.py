"""Copy the project, and run its workflows as a user does."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner
from weasel.util import load_project_config

from spacy_mrl import read_conllu
from spacy_mrl.cli import app
from spacy_mrl.doc.entities import word_tags
from spacy_mrl.errors import MrlError
from spacy_mrl.files import file_sha256
from spacy_mrl.formats.docbin import write_docbin
from tests.helpers import DATA, HEBREW, SERBIAN, command

ENVIRONMENT = {**os.environ, "HF_HUB_OFFLINE": "1", "SPACY_MRL_ASSETS": "", "PYTHONUNBUFFERED": "1"}
PROJECT_RUN = [sys.executable, "-m", "spacy", "project", "run"]


def copy_project(folder, tiny_bert):
    command("init", folder)
    shutil.copytree(tiny_bert, folder / "my encoder")
    shorten_baselines(folder)


def shorten_baselines(folder):
    for config in folder.glob("configs/baseline-*.cfg"):  # they learn the samples at once
        config.write_text(config.read_text().replace("max_steps = 20000", "max_steps = 30"))


def sample_files():
    """For a pattern of file names, the sample treebank in that file's format."""
    docs = read_conllu(HEBREW)
    sample = HEBREW.read_text("utf-8")

    def columns(lines_of):
        return "".join("\n".join(lines_of(doc)) + "\n\n" for doc in docs)

    def segment_line(m):
        return f"{m.form} {m.ent_tag} {'S-PER' if m.ent_tag == 'E-ORG' else 'O'} O O"

    return {
        "sr_set-ud-train": SERBIAN.read_text("utf-8"),
        "en_ewt": SERBIAN.read_text("utf-8"),
        "hr_set-ud-dev.iob2": (DATA / "five-cases.iob2").read_text("utf-8"),
        "hr_set-ud-dev.conllu": (DATA / "five-cases.conllu").read_text("utf-8"),
        ".iob2": (DATA / "people.iob2").read_text("utf-8"),
        "_set": (DATA / "people.conllu").read_text("utf-8"),
        "srp": "Stigla je Megan Markl.\n",
        "conllu": "".join(
            sample.replace("# sent_id", f"# set = {split}\n# sent_id")
            for split in ("train", "dev", "test")
        ),
        "token-multi": columns(
            lambda doc: (f"{t} {'^'.join(m.ent_tag for m in t._.morphemes)}" for t in doc)
        ),
        "nested": columns(lambda doc: (segment_line(m) for t in doc for m in t._.morphemes)),
        "bmes": columns(lambda doc: map("{} {}".format, doc, word_tags(doc))),
        "txt": f"משה הגיע לבית הספר.\n{docs[0].text}\nמשה  הגיע לבית הספר!\nרות נסעה לחיפה.\n",
        "json": "{}",
        "tsv": "comment\tlabel\n" + "".join(f"{d.text}\t{i % 3}\n" for i, d in enumerate(docs)),
    }


def put_samples(folder, server=None, more=None):
    """Have the manifest list samples, which are in `assets/` or else on the server."""
    manifest = yaml.safe_load((folder / "assets/manifest.yml").read_text("utf-8"))
    manifest["bclm"]["files"] = ["ud_fixed.conllu", "spmrl_fixed.conllu"]
    samples = sample_files() | (more or {})
    for asset, entry in manifest.items():
        hashes = {}
        for name in entry["files"]:
            path = (server.folder if server else folder / "assets" / asset) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if name.endswith(".spacy"):
                write_docbin(path, read_conllu(DATA / "five-cases.conllu"))
            else:
                text = next((text for kind, text in samples.items() if kind in name), "")
                path.write_text(text, "utf-8")
            hashes[name] = file_sha256(path)
        url = server.url if server else "none"
        manifest[asset] = {"url": url, "files": hashes, "credit": "Sample", "licence": "CC0"}
    (folder / "assets/manifest.yml").write_text(yaml.safe_dump(manifest))


def run(folder, *command, status=0):
    result = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert result.returncode == status and "Traceback" not in result.stdout, result.stdout
    return " ".join(result.stdout.split())


def run_with_spacy(folder, name="evaluate", **variables):
    variables = {"encoder": "my encoder"} | variables
    flags = [part for key, value in variables.items() for part in (f"--vars.{key}", value)]
    return run(folder, *PROJECT_RUN, name, ".", *flags)


def run_workflow(folder, name="evaluate", status=0, **variables):
    """The same scripts in this process, which saves importing torch twice more."""
    variables = {"encoder": "my encoder"} | variables
    project = load_project_config(folder, overrides={f"vars.{k}": v for k, v in variables.items()})
    scripts = {entry["name"]: entry["script"][0] for entry in project["commands"]}
    output = ""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("SPACY_MRL_ASSETS", "")
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        for step in project["workflows"].get(name, [name]):
            result = CliRunner().invoke(app, shlex.split(scripts[step])[3:])
            if not isinstance(result.exception, MrlError | SystemExit | None):
                raise result.exception
            output += f"{result.output} {result.exception or ''} "
            assert result.exit_code == status, output
    return " ".join(output.split())


def metrics(folder, name):
    return json.loads((folder / "metrics" / f"{name}.json").read_text("utf-8"))

"""The package, installed outside its checkout."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from spacy_mrl.errors import MrlError
from tests.helpers import HEBREW, ROOT, command

PROJECT_FILES = [
    "project.yml",
    "assets/manifest.yml",
    *(f"configs/{f.name}" for f in (ROOT / "configs").iterdir()),
]
PACKAGE_FILES = ["setup.py", "setup.cfg", "pyproject.toml", "README.md", "LICENSE", "NOTICE"]
COMPILED = shutil.ignore_patterns("__pycache__")


def python(*arguments, site, folder):
    environment = os.environ | {"PYTHONPATH": f"{site}{os.pathsep}{ROOT}/tests/children"}
    result = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, site):
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    python("-m", "pip", "install", *options, source, site=site, folder=site.parent)


def test_a_copy_from_git_writes_the_project_and_a_wheel_that_does_so_too(tmp_path):
    clone = tmp_path / "clone"
    for name in [*PROJECT_FILES, *PACKAGE_FILES]:
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    shutil.copytree(ROOT / "components/spacy_mrl", clone / "components/spacy_mrl", ignore=COMPILED)
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    source = f"git+{clone.as_uri()}"
    for name in ("first", "second"):
        site, project = tmp_path / f"{name}-site", tmp_path / name
        install(source, site)
        python("-m", "spacy_mrl", "init", name, site=site, folder=tmp_path)
        assert all((project / f).read_bytes() == (ROOT / f).read_bytes() for f in PROJECT_FILES)
        code = "import spacy_mrl.studies.workflow.stages.library_wheel as w; print(w);"
        code += "w.BuildLibraryWheel().run()"
        assert str(site) in python("-c", code, site=site, folder=project)
        (source,) = (project / "packages").iterdir()
    printed = python(
        "-m", "spacy", "project", "run", "estimate", project, site=site, folder=tmp_path
    )
    assert "mbert, hebert, alephbert, baseline" in printed


WITHOUT_EXTRAS = """
import sys
from importlib import metadata

# As if they were not installed: they can't be imported, and spaCy finds no entry point of theirs.
absent = dict.fromkeys(sys.argv[1].split())
sys.modules.update(absent)
present = [d for d in metadata.distributions() if d.name.replace("-", "_") not in absent]
metadata.distributions = lambda **options: present
from spacy_mrl.cli import main

def run(line):
    sys.argv = ["spacy-mrl", *line.split()]
    try:
        main()
    except SystemExit as exit:
        return exit.code
"""
EXTRA_LIBRARIES = (
    "torch transformers spacy_transformers wordfreq accelerate build matplotlib scipy udtools "
    "udapi ray ufal"
)
MAIN_JOB = """
import spacy, spacy_mrl
for line in (
    "--help",
    "probe gender --help",
    "annotate he_mrl_sm text.txt -o found.conllu",
    "convert found.conllu -o found.spacy",
    "score found.conllu found.spacy",
):
    assert not (status := run(line)), status
nlp = spacy.load("he_mrl_sm")
nlp.add_pipe("mrl_ruler").add_patterns([{"label": "DEED", "pattern": "חזר"}])
assert "DEED" in spacy_mrl.render(nlp("הנשיא חזר לירושלים."))
print(*(name for name in sys.modules if name.startswith(("spacy_mrl.tr", "spacy_mrl.st"))), end="|")
"""


def test_the_main_job_needs_no_extra(tmp_path):
    (tmp_path / "text.txt").write_text("הנשיא חזר לביתו בירושלים.", "utf-8")
    script = WITHOUT_EXTRAS + MAIN_JOB
    printed = python("-c", script, EXTRA_LIBRARIES, site=ROOT / "components", folder=tmp_path)
    assert re.search(r"aligned_las +100\.00", printed) and printed.endswith("\n|")


def test_a_command_whose_extra_is_missing_says_in_a_line_what_to_install(tmp_path):
    shutil.copy(HEBREW, tmp_path / "a.conllu")
    lines = ["step evaluation", "report .", "pretrain a.conllu -o out", "probe gender mbert"]
    lines += ["benchmark", "probe ner mbert --sentences a.conllu", "export he_mrl_trf out"]
    script = f"{WITHOUT_EXTRAS}import json; print(json.dumps(list(map(run, {lines}))))"
    printed = python("-c", script, EXTRA_LIBRARIES, site=ROOT / "components", folder=tmp_path)
    for line, message in zip(lines, json.loads(printed), strict=True):
        extra = "train" if "export" in line else "evaluate"
        assert re.fullmatch(
            f"Error: .* needs the `{extra}` extra: .*pip install .*torch.*", message
        )
        assert "spacy-mrl" not in message and ("matplotlib" in message) == (extra == "evaluate")


def test_each_ready_pipeline_has_the_setup_script_of_the_wheels_that_we_build():
    template = ROOT / "components/spacy_mrl/studies/workflow/stages/data/setup.py"
    assert {path.read_bytes() for path in ROOT.glob("pipelines/*/setup.py")} == {
        template.read_bytes()
    }


def test_init_replaces_a_changed_file_only_when_forced(tmp_path):
    command("init", tmp_path)
    command("init", tmp_path)
    (tmp_path / "configs/tasks.yml").write_text("mine")
    with pytest.raises(MrlError, match=r"has its own configs/tasks\.yml"):
        command("init", tmp_path)
    assert (tmp_path / "configs/tasks.yml").read_text() == "mine"
    command("init", tmp_path, "--force")
    assert "he-ud" in (tmp_path / "configs/tasks.yml").read_text("utf-8")

"""The package, installed outside its checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from spacy_mrl.errors import MrlError
from tests.helpers import ROOT, command

PROJECT_FILES = [
    "project.yml",
    "assets/manifest.yml",
    *(f"configs/{f.name}" for f in (ROOT / "configs").iterdir()),
]


def python(*arguments, site, folder):
    environment = os.environ | {"PYTHONPATH": str(site)}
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
    for name in [*PROJECT_FILES, "setup.py", "setup.cfg", "pyproject.toml", "README.md", "LICENSE"]:
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    shutil.copytree(ROOT / "components/spacy_mrl", clone / "components/spacy_mrl")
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


def test_init_replaces_a_changed_file_only_when_forced(tmp_path):
    command("init", tmp_path)
    command("init", tmp_path)
    (tmp_path / "configs/tasks.yml").write_text("mine")
    with pytest.raises(MrlError, match=r"has its own configs/tasks\.yml"):
        command("init", tmp_path)
    assert (tmp_path / "configs/tasks.yml").read_text() == "mine"
    command("init", tmp_path, "--force")
    assert "he-ud" in (tmp_path / "configs/tasks.yml").read_text("utf-8")

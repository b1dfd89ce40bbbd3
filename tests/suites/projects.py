"""Copy the project, and run its workflows as a user does."""

import json
import os
import shutil
import subprocess
import sys

from tests.helpers import command

ENVIRONMENT = {**os.environ, "HF_HUB_OFFLINE": "1", "SPACY_MRL_ASSETS": "", "PYTHONUNBUFFERED": "1"}
PROJECT_RUN = [sys.executable, "-m", "spacy", "project", "run"]


def copy_project(folder, tiny_bert):
    command("init", folder)
    shutil.copytree(tiny_bert, folder / "my encoder")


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


def run_workflow(folder, name="evaluate", status=0, **variables):
    variables = {"encoder": "my encoder"} | variables
    flags = [part for key, value in variables.items() for part in (f"--vars.{key}", value)]
    return run(folder, *PROJECT_RUN, name, ".", *flags, status=status)


def metrics(folder, name):
    return json.loads((folder / "metrics" / f"{name}.json").read_text("utf-8"))

"""Steps that run side by side, in processes of their own."""

import os
import pty
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from spacy_mrl.errors import MrlError
from spacy_mrl.studies.workflow.running import run_steps
from tests.studies.workflow.toy_steps import Toy, wait_for

LOG = Path("steps.log")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_steps_run_at_once_and_each_after_those_that_it_needs(capsys):
    first, second = Toy("first", waits_for="second"), Toy("second", waits_for="first")
    missing = Toy("missing", ending="unavailable")
    steps = [first, second, missing, Toy("last", [first, second]), Toy("blocked", [missing])]
    run_steps(dict.fromkeys(steps, 10), LOG, jobs=2)
    assert [step.is_done for step in steps] == [True, True, False, True, False]
    assert len({first.facts, second.facts, os.getpid()}) == 3
    lines = capsys.readouterr().out.splitlines()
    assert [line[:4] for line in lines] == [f"[{number}/5" for number in range(1, 6)]
    assert sum("not run" in line for line in lines) == 2
    for name in ("first", "second", "last"):
        assert re.search(rf"train {name}\s+{name} starts\s+{name} ends", LOG.read_text())
    run_steps({Toy("first", waits_for="second"): 10}, LOG, jobs=2)
    assert capsys.readouterr().out == "[1/1] train first: up to date\n"


@pytest.mark.parametrize(("ending", "message"), [("fault", "A fault"), ("killed", "`jobs` to 1")])
def test_a_step_that_fails_stops_the_others(ending, message, capfd):
    steps = [Toy("long", waits_for="nothing"), Toy("bad", waits_for="long", ending=ending)]
    with pytest.raises(MrlError, match=message):
        run_steps(dict.fromkeys(steps, 10), LOG, jobs=2)
    assert not psutil.pid_exists(int(Path("long").read_text()))
    assert ending == "killed" or "train bad: stopped\nbad starts" in capfd.readouterr().out


def test_a_terminal_shows_progress_and_a_killed_run_leaves_no_worker():
    script = (
        "from pathlib import Path; from spacy_mrl.studies.workflow.running import run_steps\n"
        "from tests.studies.workflow.toy_steps import Toy\n"
        "run_steps({Toy('long', waits_for='nothing'): 10}, Path('log'), jobs=2)"
    )
    screen, terminal = pty.openpty()
    environment = os.environ | {
        "PYTHONPATH": f"{Path(__file__).parents[3]}:{os.environ['PYTHONPATH']}"
    }
    with subprocess.Popen([sys.executable, "-c", script], stdout=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        while not re.search(rb"\r\[1/1, about \d+ \w+ left] train long: Waiting \d+% +\r", shown):
            shown += os.read(screen, 1000)
        wait_for("long")
        worker = psutil.Process(int(Path("long").read_text()))
        run.send_signal(signal.SIGKILL)
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.05)
    os.close(screen)
    assert b"\n" not in shown and "long ends" not in Path("train-long").read_text()

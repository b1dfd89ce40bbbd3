from pathlib import Path

import pytest

from spacy_mrl.errors import UnavailableError
from spacy_mrl.workflow.steps import Step


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_steps(content="one", error=None):
    """Two steps as a new process would see them: the second needs the first."""

    def write():
        Path("out.txt").write_text(content)
        if error:
            raise error
        return {}

    first = Step("first", "convert", write, lambda: content, outputs=[Path("out.txt")])
    return first, Step("second", "train", dict, lambda: None, needs=[first])


def run_all(steps):
    for step in steps:
        step.run()


def test_finished_work_is_remembered_until_its_input_changes():
    run_all(make_steps())
    assert all(step.is_done for step in make_steps())
    first, second = make_steps("two")
    assert not first.is_done
    first.run()
    assert not second.is_done


def test_a_damaged_output_is_redone_without_redoing_what_followed():
    run_all(make_steps())
    Path("out.txt").write_text("on")
    assert not any(step.is_done for step in make_steps())
    make_steps()[0].run()
    assert all(step.is_done for step in make_steps())


def test_interrupted_work_is_not_trusted():
    run_all(make_steps())
    with pytest.raises(KeyboardInterrupt):
        make_steps(error=KeyboardInterrupt())[0].run()
    assert "convert step has not finished" in make_steps()[1].obstacle().cause


def test_what_cannot_be_had_is_passed_on_as_the_cause():
    make_steps(error=UnavailableError("No corpus.", "Fetch it."))[0].run()
    assert str(make_steps()[1].obstacle()) == "No corpus. Fetch it."

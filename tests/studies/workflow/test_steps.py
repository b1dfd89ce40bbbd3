import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from spacy_mrl.errors import UnavailableError
from spacy_mrl.files import PACKAGE
from spacy_mrl.studies.workflow import sources
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.steps import Step
from spacy_mrl.studies.workflow.variables import Stage
from tests.helpers import HEBREW, command


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@dataclass(eq=False)
class Write(Step):
    earliest_stage, outputs = Stage.CONVERT, [Path("out.txt")]

    content: str
    error: BaseException | None = field(compare=False)

    def work(self) -> None:
        self.outputs[0].write_text(self.content)
        if self.error:
            raise self.error


@dataclass(eq=False)
class Count(Step):
    earliest_stage = Stage.TRAIN

    written: Write

    def work(self) -> int:
        return len(self.written.content)


def make_steps(content="one", error=None):
    """Two steps as a new process would see them: the second needs the first."""
    first = Write("first", content, error)
    return first, Count("second", first)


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


def forget_code():
    """As a new process would."""
    sources._read_source.cache_clear()
    sources.hash_code.cache_clear()


def test_work_is_done_again_when_forced_or_when_code_that_it_needs_changes(monkeypatch, request):
    forget_code()
    request.addfinalizer(forget_code)
    command("init", ".")
    Path("mine").mkdir()
    for split in ("train", "dev", "test"):
        shutil.copy(HEBREW, f"mine/{split}.conllu")
    shutil.copytree(PACKAGE, "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(sources, "PACKAGE", Path("copy").resolve())
    command("step", "assets", "--treebank", "mine", "--encoder", "nobody/none")

    def convert(*flags, added=None):
        for name, line in (added or {}).items():
            with Path("copy", name).open("a") as file:
                print(line, file=file)
            forget_code()
        return command("step", "convert", "--treebank", "mine", *flags)

    assert "mine: done in" in convert() and "mine: done in" in convert("--force", "true")
    idle = {
        "studies/report/tables.py": "CHANGED = True",
        "pipeline/ruler.py": "CHANGED = True",
        "doc/words.py": '# A comment.\n"""A docstring."""',
        "text/data/tokens.yml": "# A comment.",
    }
    assert "mine: up to date" in convert(added=idle)
    for name in ("formats/conllu/reader.py", "annotate/labelled.py"):
        assert "mine: done in" in convert(added={name: "CHANGED = True"}), name
    assert "mine: done in" in convert(added={"text/data/tokens.yml": "changed: true"})


def test_a_training_depends_on_what_spacy_loads_by_name_and_not_on_the_commands():
    used = {file.relative_to(PACKAGE).as_posix() for file in sources.list_code(*TrainPipeline.code)}
    assert {"pipeline/parser.py", "training/trainer.py", "text/data/tokens.yml"} <= used
    assert not [name for name in used if name.startswith(("cli", "rendering", "studies/report"))]

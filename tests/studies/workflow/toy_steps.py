"""A step for worker processes, which must be able to import it."""

import os
import signal
import time
from dataclasses import dataclass, field
from pathlib import Path

from spacy_mrl.errors import MrlError, UnavailableError
from spacy_mrl.progress import Progress
from spacy_mrl.studies.workflow.steps import Step
from spacy_mrl.studies.workflow.variables import Stage


def wait_for(name):
    for _ in Progress(range(1200), "Waiting"):
        if Path(name).exists():
            return
        time.sleep(0.05)


@dataclass(eq=False)
class Toy(Step[int]):
    """Writes its process's number in a file of its name."""

    earliest_stage = Stage.TRAIN

    earlier: list = field(default_factory=list)
    waits_for: str = "."
    ending: str = ""

    def work(self) -> int:
        print(self.name, "starts")
        assert all(step.is_done and step.facts for step in self.earlier)
        Path(self.name).write_text(str(os.getpid()))
        wait_for(self.waits_for)
        print(self.name, "ends")
        if self.ending == "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        if self.ending:
            raise MrlError("A fault.") if self.ending == "fault" else UnavailableError("No.", "Do.")
        return os.getpid()

"""Steps that end in a result in metrics/."""

from dataclasses import dataclass, field
from pathlib import Path

from ...results.files import read_result, write_result
from ...results.items import items_path
from ...results.kinds import Header, MeanResult
from ..project import METRICS
from ..steps import Step
from ..variables import Stage


@dataclass(eq=False)
class ResultStep(Step[None]):
    earliest_stage = Stage.SCORE

    header: Header = field(compare=False)

    @property
    def path(self) -> Path:
        return METRICS / f"{self.name}.json"

    @property
    def outputs(self) -> list[Path]:
        return [self.path, items_path(self.path)]


@dataclass(eq=False)
class Average(ResultStep):
    """The mean and spread of a system's scores over seeds and splits."""

    code = ("studies/results",)

    runs: list[ResultStep]

    def work(self) -> None:
        results = [read_result(run.path) for run in self.runs]
        write_result(self.path, MeanResult.of([r.name for r in self.runs], results), self.header)

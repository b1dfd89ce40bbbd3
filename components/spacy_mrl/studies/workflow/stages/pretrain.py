"""Pre-train an encoder on unlabelled text."""

from dataclasses import dataclass, field
from pathlib import Path

from ....files import write_json
from ....formats.kinds import InputFormat
from ...pretrain.recipe import Recipe
from ...pretrain.run import pretrain
from ...pretrain.sentences import Sources
from ...pretrain.vocabulary import compare_with_mbert
from ...results.files import describe_machine
from ..project import METRICS, TRAINING
from ..steps import Step
from ..variables import Stage
from .unlabelled import GatherText


@dataclass(eq=False)
class FetchPeerVocabulary(Step[None]):
    """Pre-training is offline, and compares its vocabulary with mBERT's if that can be had."""

    earliest_stage = Stage.ASSETS

    def work(self) -> None:
        compare_with_mbert(["."])


@dataclass(eq=False)
class PretrainEncoder(Step[None]):
    earliest_stage, code = Stage.TRAIN, ("studies/pretrain",)

    recipe: Recipe
    text: GatherText
    peer: FetchPeerVocabulary
    gpu_id: int = field(compare=False)

    @property
    def folder(self) -> Path:
        return TRAINING / self.name

    @property
    def outputs(self) -> list[Path]:
        model = [self.folder / "config.json", self.folder / "model.safetensors"]
        return [*model, METRICS / f"{self.name}.json"]

    def work(self) -> None:
        path = self.text.outputs[0].as_posix()
        sources = Sources({path: [path]}, InputFormat.LINES)
        if record := pretrain(sources, self.recipe, self.folder, gpu_id=self.gpu_id):
            more = {"text": self.text.facts.as_json(), **describe_machine().as_json()}
            write_json(self.outputs[-1], record.as_json() | more)

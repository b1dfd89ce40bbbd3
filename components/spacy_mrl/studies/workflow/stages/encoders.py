"""Make an encoder from unlabelled text: prune one to what a language needs, or pre-train one."""

import random
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, cast

from ....files import replacing_folder, write_json
from ....formats.kinds import InputFormat
from ....formats.lines import read_lines
from ....pipeline.encoder import Encoder
from ....runtime.chunks import split_chunks
from ....text.normalisation import load_normaliser
from ....text.tokenizer import make_blank
from ....training.encoder.pruning.prune import prune
from ...pretrain.recipe import Recipe
from ...pretrain.sentences import Sources
from ...pretrain.vocabulary import compare_with_mbert
from ...results.files import describe_machine
from ..project import METRICS, TRAINING
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .checkpoints import FetchCheckpoint
from .train import read_config
from .unlabelled import GatherText


@dataclass(eq=False)
class PruneEncoder(Step[None]):
    """Writes a Hugging Face checkpoint, with zeros for the heads and neurons that it drops."""

    earliest_stage, code = Stage.TRAIN, MODEL_CODE

    encoder: FetchCheckpoint
    config: Path
    """The student's, which says what layers it reads and how it normalises text."""
    depths: tuple[float, ...]
    """In place of the config's."""
    text: GatherText
    percent: int

    @property
    def folder(self) -> Path:
        return TRAINING / self.name

    @property
    def outputs(self) -> list[Path]:
        return [self.folder]

    def work(self) -> None:
        nlp, settings = make_blank(self.text.lang), self._choose_settings()
        encoder = cast(Encoder, nlp.add_pipe("mrl_encoder", config=settings))
        normaliser = load_normaliser(encoder.normalisation)
        sentences = [line.text for line in read_lines(str(self.text.outputs[0]))]
        random.Random(0).shuffle(sentences)
        chunks = (split_chunks(nlp.make_doc(sentence), normaliser) for sentence in sentences)
        encoder.torch_checkpoint.network.cpu()
        prune(
            encoder.torch_checkpoint,
            encoder.layers,
            chain.from_iterable(chunks),
            self.percent / 100,
        )
        with replacing_folder(self.folder) as partial:
            encoder.checkpoint.to_disk(partial)

    def _choose_settings(self) -> dict[str, Any]:
        listed = read_config(self.config).get("components", {}).get("mrl_encoder", {})
        settings = {key: listed[key] for key in ("depths", "normalize") if key in listed}
        if self.depths:
            settings["depths"] = list(self.depths)
        return settings | {"model": self.encoder.source}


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
        from ...pretrain.run import pretrain  # noqa: PLC0415 (it would slow every start by seconds)

        path = self.text.outputs[0].as_posix()
        sources = Sources({path: [path]}, InputFormat.LINES)
        if record := pretrain(sources, self.recipe, self.folder, gpu_id=self.gpu_id):
            more = {"text": self.text.facts.as_json(), **describe_machine().as_json()}
            write_json(self.outputs[-1], record.as_json() | more)

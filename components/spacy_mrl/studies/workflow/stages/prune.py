"""Prune a student's encoder to what the task's language needs."""

import random
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, cast

from ....files import replacing_folder
from ....formats.lines import read_lines
from ....pipeline.encoder import Encoder
from ....runtime.chunks import split_chunks
from ....text.normalisation import load_normaliser
from ....text.tokenizer import make_blank
from ....training.encoder.pruning.prune import prune
from ..project import TRAINING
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

"""Make sure that a checkpoint or a ready pipeline can be had, and tell exactly which one it is."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ....errors import UnavailableError
from ....files import json_sha256, signature
from ....pipeline.loading import is_pipeline, load_pipeline
from ....runtime.encoder import Head
from ....runtime.encoder.hub import local_folder
from ....training.encoder.checkpoint import TorchCheckpoint
from ...probes.driver import describe_checkpoint
from ...results.records import ModelInfo
from ..steps import Step
from ..variables import Stage


@dataclass(eq=False)
class FetchCheckpoint(Step[ModelInfo]):
    earliest_stage = Stage.ASSETS

    source: str
    head: Head
    made_by: Step[Any] | None = None

    @property
    def settings(self) -> list[Any]:
        folder = local_folder(self.source)
        return [*super().settings, sorted(folder.glob("*.*")) if folder else None]

    def work(self) -> ModelInfo:
        return describe_checkpoint(self.source, TorchCheckpoint(self.source, self.head))


@dataclass(eq=False)
class FindPipeline(Step[ModelInfo]):
    """An installed spaCy pipeline, as a further baseline for entities."""

    earliest_stage = Stage.ASSETS

    source: str

    @property
    def settings(self) -> list[Any]:
        return [*super().settings, self._list_folders()]

    def work(self) -> ModelInfo:
        if not is_pipeline(self.source):
            remedy = f"Install it, as in: python -m spacy download {self.source}"
            raise UnavailableError(f"There is no spaCy pipeline {self.source}.", remedy)
        nlp = load_pipeline(self.source)
        if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise UnavailableError(f"{self.source} finds no entities.", "Choose another pipeline.")
        weights = json_sha256(signature(*self._list_folders()))
        return ModelInfo(name=self.source, revision=nlp.meta["version"], weights=weights)

    def _list_folders(self) -> list[Path]:
        if Path(self.source).is_dir():
            return [Path(self.source)]
        spec = find_spec(self.source) if self.source.isidentifier() else None
        return [Path(spec.origin).parent] if spec and spec.origin else []

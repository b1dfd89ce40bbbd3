"""A checkpoint that `export` has cut down to what prediction needs."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy
from pydantic import BaseModel
from safetensors import SafetensorError

from ...errors import MrlError, first_line
from ...extras import hand_over
from ...files import file_sha256, write_json
from . import Head
from .checkpoint import Checkpoint, scratch_folder
from .config import Config, UnsupportedError
from .hub import loading
from .session import Runtime
from .stack import Stack
from .wordpieces import FileWordpieces, Wordpieces

WEIGHTS_FILE = "stack.safetensors"
REMEDY = "Copy or export the pipeline again."
NO_NETWORK = (
    "An exported model has no torch network, so it can't be tuned, exported again or run by "
    "torch. Use the pipeline that it was exported from."
)
_MANIFEST_FILE = "export.json"


class _Manifest(BaseModel):
    origin: str | None
    files: dict[str, str]
    """The SHA-256 of each file beside it."""


class ExportedCheckpoint(Checkpoint):
    """It predicts on a CPU, and can't learn."""

    config: Config
    origin: str | None = None
    """What its component knew the weights by, when they were exported."""

    def __init__(self, source: str | Path, head: Head) -> None:
        super().__init__(str(source), head)
        folder = Path(source)
        try:
            self._stack = Stack.from_disk(folder / WEIGHTS_FILE)
            if not (fault := self._check_manifest(folder)):
                small = (
                    f for f in folder.iterdir() if f.name not in (WEIGHTS_FILE, _MANIFEST_FILE)
                )
                self._files = {file.name: file.read_bytes() for file in small if file.is_file()}
                self.config = Config.read(json.loads(self._files["config.json"]))
                fault = self.stack.find_fault(self.config)
        except UnsupportedError as cause:
            fault = str(cause)
        except MrlError:
            raise
        except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
            fault = first_line(error)
        if not fault and self.wordpieces.size > self.config.vocab_size:
            fault = "its tokenizer has more wordpieces than it has embeddings"
        if fault:
            raise MrlError(f"The exported model in {source} is damaged: {fault}. {REMEDY}")

    @cached_property
    def wordpieces(self) -> Wordpieces:
        try:
            with loading(self.name):
                return FileWordpieces(self._files, self.config)
        except UnsupportedError:
            load = hand_over("spacy_mrl.load_wordpieces.v1", f"The tokenizer of {self.name}")
        with scratch_folder(self._files) as folder, loading(self.name):
            return load(str(folder))

    @property
    def stack(self) -> Stack:
        return self._stack

    def variant(self, *, int8: bool) -> str:
        return self.stack.variant + "int8" * (int8 and not self.stack.is_int8)

    def list_weights(self) -> Iterable[tuple[str, numpy.ndarray]]:
        raise MrlError(NO_NETWORK)

    def keep_layers(self, n_layers: int) -> None:
        """It has no others."""

    def to_disk(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        for name, content in self._files.items():
            (path / name).write_bytes(content)
        write_export(path, self.stack, self.origin)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_files, (self.to_files(), self.head)

    def _make_runtime(self, layers: Sequence[int], *, int8: bool) -> Runtime:
        if max(layers) > self.stack.n_layers:
            raise MrlError(f"This model was exported with {self.stack.n_layers} layers only.")
        return super()._make_runtime(layers, int8=int8)

    def _check_manifest(self, folder: Path) -> str | None:
        if self.stack.saved_format == 1 and not (folder / _MANIFEST_FILE).exists():
            return None
        manifest = _Manifest.model_validate_json((folder / _MANIFEST_FILE).read_bytes())
        self.origin = manifest.origin
        changed = [k for k, mark in manifest.files.items() if file_sha256(folder / k) != mark]
        return f"{changed[0]} is not the file that was exported" if changed else None


def write_export(folder: Path, stack: Stack, origin: str | None) -> None:
    """Into a folder that has the config and the tokenizer."""
    stack.to_disk(folder / WEIGHTS_FILE)
    files = {f.name: file_sha256(f) for f in sorted(folder.iterdir()) if f.name != _MANIFEST_FILE}
    write_json(folder / _MANIFEST_FILE, _Manifest(origin=origin, files=files).model_dump())


def is_exported(folder: Path) -> bool:
    return (folder / WEIGHTS_FILE).is_file() or (folder / _MANIFEST_FILE).is_file()

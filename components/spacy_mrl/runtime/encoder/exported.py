"""A checkpoint that `export` has cut down to what prediction needs."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy
from pydantic import BaseModel
from safetensors import SafetensorError

from ...errors import MrlError, first_line
from ...extras import hand_over
from ...files import file_sha256, write_json
from . import Head
from .checkpoint import Checkpoint, scratch_folder, write_files
from .config import Config, UnsupportedError
from .stack import Stack
from .wordpieces import Wordpieces, build_wordpieces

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
        try:
            fault = self._read(Path(source))
        except UnsupportedError as cause:
            fault = str(cause)
        except MrlError:
            raise
        except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
            fault = first_line(error)
        if fault:
            raise MrlError(f"The exported model in {source} is damaged: {fault}. {REMEDY}")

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
        write_export(write_files(path, self._files), self.stack, self.origin)

    def _read(self, folder: Path) -> str | None:
        """Returns what is wrong with it, if anything."""
        self._stack = Stack.from_disk(folder / WEIGHTS_FILE)
        if self.stack.saved_format != 1 or (folder / _MANIFEST_FILE).exists():
            manifest = _Manifest.model_validate_json((folder / _MANIFEST_FILE).read_bytes())
            self.origin = manifest.origin
            for name, expected in manifest.files.items():
                if file_sha256(folder / name) != expected:
                    return f"{name} is not the file that was exported"
        small = (f for f in folder.iterdir() if f.name not in (WEIGHTS_FILE, _MANIFEST_FILE))
        self._files = {file.name: file.read_bytes() for file in small if file.is_file()}
        self.config = Config.read(json.loads(self._files["config.json"]))
        if self.wordpieces.size > self.config.vocab_size:
            return "its tokenizer has more wordpieces than it has embeddings"
        return self.stack.find_fault(self.config)

    def _load_wordpieces(self) -> Wordpieces:
        try:
            return build_wordpieces(self._files, self.config)
        except UnsupportedError:
            load = hand_over("spacy_mrl.load_wordpieces.v1", f"The tokenizer of {self.name}")
        with scratch_folder(self._files) as folder:
            return load(str(folder))


def write_export(folder: Path, stack: Stack, origin: str | None) -> None:
    """Into a folder that has the config and the tokenizer."""
    stack.to_disk(folder / WEIGHTS_FILE)
    files = {f.name: file_sha256(f) for f in sorted(folder.iterdir()) if f.name != _MANIFEST_FILE}
    write_json(folder / _MANIFEST_FILE, _Manifest(origin=origin, files=files).model_dump())


def is_exported(folder: Path) -> bool:
    return (folder / WEIGHTS_FILE).is_file() or (folder / _MANIFEST_FILE).is_file()

"""A checkpoint cut down to what the fast runtime needs, and never loaded into torch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy
import transformers
from pydantic import BaseModel
from safetensors import SafetensorError

from ...errors import MrlError, first_line
from ...files import file_sha256, write_json
from .checkpoint import Checkpoint, RuntimeName
from .loading import load_tokenizer, quiet
from .onnx.embeddings import trim
from .onnx.quantise import quantise
from .onnx.runtime import Runtime
from .onnx.stack import Stack
from .presets import Head
from .scripts import Wordpieces

WEIGHTS_FILE = "stack.safetensors"
REMEDY = "Copy or export the pipeline again."
_SEAL_FILE = "export.json"


class _Seal(BaseModel):
    origin: str | None
    files: dict[str, str]
    """The SHA-256 of each file beside it."""


class ExportedCheckpoint(Checkpoint):
    """It predicts on a CPU, and can't learn."""

    origin: str | None = None
    """What its component knew the weights by, when they were exported."""

    @classmethod
    def of(
        cls, checkpoint: Checkpoint, n_layers: int, *, int8: bool, scripts: Sequence[str] = ()
    ) -> "ExportedCheckpoint":
        """Keeps the lowest `n_layers`. Raises UnsupportedError if torch alone can run them."""
        stack = checkpoint.stack.cut(n_layers)
        checkpoint.check(Runtime(stack, [n_layers], classify=checkpoint.classifies))
        if scripts:
            stack = _keep_scripts(stack, checkpoint.tokenizer, scripts, int8=int8)
        exported = cls.__new__(cls)
        exported.head, exported.tokenizer = checkpoint.head, checkpoint.tokenizer
        exported.config = checkpoint.config
        exported.stack = quantise(checkpoint, stack) if int8 else stack
        exported.runtime_name, exported._runtimes = "onnx", {}
        return exported

    @property
    def network(self) -> Any:
        raise MrlError(
            "An exported model has no torch network, so it can't be tuned, exported again or run "
            "by torch. Use the pipeline that it was exported from."
        )

    @property
    def is_on_gpu(self) -> bool:
        return False

    @property
    def variant(self) -> str:
        return self.stack.variant

    @cached_property
    def max_wordpieces(self) -> int:
        return min(self.tokenizer.model_max_length, len(self.stack.weights["positions.weight"]))

    def keep_layers(self, n_layers: int) -> None:
        """It has no others."""

    def check(self, runtime: Runtime) -> None:
        if max(runtime.layers) > self.stack.n_layers:
            raise MrlError(f"This model was exported with {self.stack.n_layers} layers only.")

    def to_disk(self, path: Path) -> None:
        with quiet():
            self.tokenizer.save_pretrained(path)
            self.config.save_pretrained(path)
        if self.tokenizer.is_fast:  # without its indentation, the file is half the size
            self.tokenizer.backend_tokenizer.save(str(path / "tokenizer.json"), pretty=False)
        self.stack.to_disk(path / WEIGHTS_FILE)
        files = {f.name: file_sha256(f) for f in sorted(path.iterdir()) if f.name != _SEAL_FILE}
        write_json(path / _SEAL_FILE, _Seal(origin=self.origin, files=files).model_dump())

    def _load(self, source: str) -> None:
        try:
            self.stack = Stack.from_disk(Path(source, WEIGHTS_FILE))
            if not (fault := self._check_seal(Path(source))):
                with quiet():
                    self.config = transformers.AutoConfig.from_pretrained(
                        source, trust_remote_code=False
                    )
                    self.tokenizer = load_tokenizer(source)
                fault = self.stack.find_fault(self.config)
        except MrlError:
            raise
        except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
            fault = first_line(error)
        if not fault and len(self.tokenizer) > self.config.vocab_size:
            fault = "its tokenizer has more wordpieces than it has embeddings"
        if fault:
            raise MrlError(f"The exported model in {source} is damaged: {fault}. {REMEDY}")

    def _check_seal(self, folder: Path) -> str | None:
        if self.stack.saved_format == 1 and not (folder / _SEAL_FILE).exists():
            return None
        seal = _Seal.model_validate_json((folder / _SEAL_FILE).read_bytes())
        self.origin = seal.origin
        changed = [name for name, mark in seal.files.items() if file_sha256(folder / name) != mark]
        return f"{changed[0]} is not the file that was exported" if changed else None


def _keep_scripts(stack: Stack, tokenizer: Any, scripts: Sequence[str], *, int8: bool) -> Stack:
    """And Latin. It may have half the wordpieces, so in int8 it gets 4 bits unless it is named."""
    wordpieces = Wordpieces(tokenizer)
    is_kept = wordpieces.mark_needed_for([*scripts, "Latin"])
    is_fine = wordpieces.mark_written_in(scripts) if int8 else is_kept
    fine, coarse = numpy.flatnonzero(is_fine), numpy.flatnonzero(is_kept & ~is_fine)
    return replace(stack, weights=trim(stack.weights, fine, coarse, tokenizer.unk_token_id or 0))


def open_saved(folder: Path, head: Head, runtime: RuntimeName) -> Checkpoint:
    kind = ExportedCheckpoint if _is_exported(folder) else Checkpoint
    return kind(folder, head, runtime)


def open_files(files: dict[str, bytes], head: Head, runtime: RuntimeName) -> Checkpoint:
    kind = ExportedCheckpoint if WEIGHTS_FILE in files else Checkpoint
    return kind.from_files(files, head, runtime)


def _is_exported(folder: Path) -> bool:
    return (folder / WEIGHTS_FILE).is_file() or (folder / _SEAL_FILE).is_file()

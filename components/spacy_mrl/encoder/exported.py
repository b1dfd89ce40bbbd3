"""A checkpoint cut down to what the fast runtime needs, and never loaded into torch."""

from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import MrlError
from .checkpoint import Checkpoint, RuntimeName
from .loading import Head, load_tokenizer, quiet
from .onnx.quantise import quantise
from .onnx.runtime import Runtime
from .onnx.stack import Stack

WEIGHTS_FILE = "stack.safetensors"


class ExportedCheckpoint(Checkpoint):
    """It predicts on a CPU, and can't learn."""

    @classmethod
    def of(cls, checkpoint: Checkpoint, n_layers: int, *, int8: bool) -> "ExportedCheckpoint":
        """Keeps the lowest `n_layers`. Raises UnsupportedError if torch alone can run them."""
        stack = checkpoint.stack.cut(n_layers)
        checkpoint.check(Runtime(stack, [n_layers], classify=checkpoint.classifies))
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
    def is_int8(self) -> bool:
        return self.stack.is_int8

    @cached_property
    def max_wordpieces(self) -> int:
        return min(self.tokenizer.model_max_length, len(self.stack.weights["positions.weight"]))

    def check(self, runtime: Runtime) -> None:
        if max(runtime.layers) > self.stack.n_layers:
            raise MrlError(f"This model was exported with {self.stack.n_layers} layers only.")

    def to_disk(self, path: Path) -> None:
        with quiet():
            self.tokenizer.save_pretrained(path)
            self.config.save_pretrained(path)
        self.stack.to_disk(path / WEIGHTS_FILE)

    def _load(self, source: str) -> None:
        from transformers import AutoConfig

        self.stack = Stack.from_disk(Path(source, WEIGHTS_FILE))
        with quiet():
            self.config = AutoConfig.from_pretrained(source, trust_remote_code=False)
            self.tokenizer = load_tokenizer(source)


def open_saved(folder: Path, head: Head, runtime: RuntimeName) -> Checkpoint:
    kind = ExportedCheckpoint if (folder / WEIGHTS_FILE).is_file() else Checkpoint
    return kind(folder, head, runtime)


def open_files(files: dict[str, bytes], head: Head, runtime: RuntimeName) -> Checkpoint:
    kind = ExportedCheckpoint if WEIGHTS_FILE in files else Checkpoint
    return kind.from_files(files, head, runtime)

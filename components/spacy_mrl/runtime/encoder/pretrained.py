"""A Hugging Face folder of a family of BERT's shape, read with neither transformers nor torch."""

import json
from collections.abc import Iterable
from functools import cached_property
from multiprocessing.context import get_spawning_popen
from pathlib import Path
from typing import Any

import numpy

from ...errors import UnavailableError
from ...files import write_json
from . import Head
from .checkpoint import Checkpoint, write_files
from .config import BASE_MODELS, Config, UnsupportedError
from .hub import fetch, has_vocabulary, loading
from .mapped import Weights, map_arrays, save_arrays
from .stack import Stack, drop_prefix, layer_prefix
from .wordpieces import Wordpieces, build_wordpieces, choose_tokenizer

_TOKENIZER_FILES = ("token*.json", "*_tokens*.json", "vocab.*", "merges.txt")
_USED = ("embeddings.", "embeddings_project.", "encoder.", "transformer.")
_WEIGHTS_FILE = "model.safetensors"


class MappedCheckpoint(Checkpoint):
    """Raises UnsupportedError for a folder that only transformers can read."""

    config: Config

    def __init__(self, source: str, head: Head) -> None:
        super().__init__(source, head)
        with loading(source):
            self._folder = folder = Path(fetch(source)).resolve()
            self._settings = json.loads((folder / "config.json").read_bytes())
            self.config = Config.read(self._settings)
            self._stamp = _stamp(folder)
            self._weights = self._map_weights()
            if not has_vocabulary(folder):
                raise describe_no_vocabulary(source)
            found = (file for pattern in _TOKENIZER_FILES for file in folder.glob(pattern))
            self._files = {file.name: file.read_bytes() for file in found if file.is_file()}
            choose_tokenizer(self._files, self.config)
        if fault := self.stack.find_fault(self.config):
            raise UnsupportedError(fault)

    @cached_property
    def stack(self) -> Stack:
        return Stack.of(self.config, self._weights)

    def list_weights(self) -> Iterable[tuple[str, numpy.ndarray]]:
        base = f"{BASE_MODELS[self.config.model_type]}." * self.classifies
        named = {base * name.startswith(_USED) + name: w for name, w in self._weights.items()}
        return sorted(named.items())

    def keep_layers(self, n_layers: int) -> None:
        if (n_layers := max(n_layers, 1)) < (n_had := self.config.num_hidden_layers):
            above = tuple(f"{layer_prefix(self.config)}.{k}." for k in range(n_layers, n_had))
            self._weights = {k: w for k, w in self._weights.items() if not k.startswith(above)}
            key = "n_layers" if "n_layers" in self._settings else "num_hidden_layers"
            self._settings |= {"whole_depth": self.whole_depth, key: n_layers}
            self.config = Config.read(self._settings)
            self.drop_runtimes()

    def to_disk(self, path: Path) -> None:
        write_files(path, self._files)
        left_out = ("_name_or_path", "architectures", "torch_dtype")
        settings = {key: value for key, value in self._settings.items() if key not in left_out}
        write_json(path / "config.json", settings | {"dtype": "float32"})
        save_arrays(path / _WEIGHTS_FILE, dict(self.list_weights()), {"format": "pt"})

    def find_folder(self) -> Path | None:
        """Its own, with any layers that were dropped since, unless that has changed or gone."""
        return self._folder if _stamp(self._folder) == self._stamp else None

    def __reduce__(self) -> tuple[Any, ...]:
        # A spawned worker maps the same files. Any other pickle must stand by itself.
        if get_spawning_popen() and self.find_folder():
            return type(self), (str(self._folder), self.head), self.config.num_hidden_layers
        return super().__reduce__()

    def __setstate__(self, n_layers: int) -> None:
        self.keep_layers(n_layers)

    def _load_wordpieces(self) -> Wordpieces:
        return build_wordpieces(self._files, self.config)

    def _map_weights(self) -> Weights:
        whole = self._folder / _WEIGHTS_FILE
        files = [whole] if whole.is_file() else sorted(self._folder.glob("model-*.safetensors"))
        if not files:
            raise UnsupportedError("its weights are not in safetensors")
        weights = {
            name: array.astype(numpy.float32, copy=False)
            for file in files
            for name, array in drop_prefix(self.config, map_arrays(file)[0]).items()
            if name.startswith((*_USED, "classifier.") if self.classifies else _USED)
            and array.dtype.kind == "f"
        }
        if self.classifies and weights and "classifier.weight" not in weights:
            raise describe_missing(self.name, self.head, "classifier.weight")
        return weights


def describe_missing(source: str, head: Head, weight_name: str) -> UnavailableError:
    part = head if head == "encoder" else f"{head} head"
    return UnavailableError(
        f"{source} has no trained {part}: it lacks weights such as {weight_name}.",
        f"Choose a checkpoint that was saved with its {part}.",
    )


def describe_no_vocabulary(source: str) -> UnavailableError:
    return UnavailableError(f"{source} has no vocabulary.", "Save its tokenizer beside it.")


def _stamp(folder: Path) -> dict[str, tuple[int, int]]:
    return {
        f.name: (f.stat().st_size, f.stat().st_mtime_ns) for f in folder.glob("*") if f.is_file()
    }

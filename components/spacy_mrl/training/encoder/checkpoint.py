"""A Hugging Face checkpoint on torch: to learn, for a GPU, or of a family that has no graph."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy
import torch

from ...errors import MrlError
from ...runtime.encoder import Head, RuntimeName, Sequences
from ...runtime.encoder.checkpoint import Checkpoint, Reader, scratch_folder
from ...runtime.encoder.config import BASE_MODELS, Config, UnsupportedError
from ...runtime.encoder.exported import NO_NETWORK
from ...runtime.encoder.pretrained import MappedCheckpoint
from ...runtime.encoder.session import Runtime
from ...runtime.encoder.stack import Stack, drop_prefix, layer_prefix
from ...runtime.encoder.threads import limit_worker_threads
from ...runtime.encoder.wordpieces import Wordpieces
from .arithmetic import bfloat16_products
from .loading import as_wordpieces, is_unused, load_checkpoint, quiet

# Two cores multiply no faster in larger batches, and small ones waste less on padding.
_CPU_BATCH_WORDPIECES = 1024
_GPU_BATCH_WORDPIECES = 16384


class TorchCheckpoint(Checkpoint):
    """On a CPU it still predicts by ONNX Runtime where it can, unless `runtime` is "torch"."""

    mixed_precision = False
    """Whether to learn with bfloat16 products."""

    def __init__(
        self, source: str | Path, head: Head, runtime: RuntimeName = "onnx", device: Any = None
    ) -> None:
        super().__init__(str(source), head)
        limit_worker_threads()
        self.runtime_name = runtime
        self.tokenizer, self.network = load_checkpoint(str(source), head, device)
        self.config = self.network.config

    @cached_property
    def stack(self) -> Stack:
        config, weights = Config.read(self.config.to_dict()), dict(self.list_weights())
        stack = Stack.of(config, drop_prefix(config, weights))
        # A config can change the layers in more ways than their weights show, so try the first.
        batch = self.framed(self.split_words([["a b c"]])[0])
        with torch.no_grad():
            wordpieces = torch.tensor(batch, device=self.network.device)
            output = self.network.eval().base_model(wordpieces, output_hidden_states=True)
        (found,), expected = Runtime(stack, [1]).read(batch), output.hidden_states[1][0].cpu()
        if not numpy.allclose(found[:, 0], expected.numpy(), rtol=1e-3, atol=1e-3):
            raise UnsupportedError("its layers differ from BERT's")
        return stack

    @property
    def is_on_gpu(self) -> bool:
        return self.network.device.type != "cpu"

    @property
    def batch_wordpieces(self) -> int:
        """For a batch that torch runs."""
        return _GPU_BATCH_WORDPIECES if self.is_on_gpu else _CPU_BATCH_WORDPIECES

    @cached_property
    def max_wordpieces(self) -> int:
        positions = getattr(self.config, "max_position_embeddings", None) or 512
        # RoBERTa's family numbers positions from after its padding index.
        first = getattr(getattr(self.network.base_model, "embeddings", None), "padding_idx", -1) + 1
        return min(self.wordpieces.limit, positions - first)

    def running(self) -> AbstractContextManager[Any]:
        """One thread at a time: transformers' tokenizer and network hold a call's settings."""
        limit_worker_threads()
        return self._lock

    def variant(self, *, int8: bool) -> str:
        return "gpu" if self.is_on_gpu else "int8" * int8

    def list_weights(self) -> Iterable[tuple[str, numpy.ndarray]]:
        weights = sorted(self.network.state_dict().items())
        return ((name, w.cpu().numpy()) for name, w in weights if not is_unused(name))

    def runtime(self, layers: Sequence[int] | None = None, *, int8: bool = False) -> Runtime | None:
        if self.runtime_name == "torch" or self.is_on_gpu:
            return None
        try:
            return super().runtime(layers, int8=int8)
        except UnsupportedError as cause:
            if int8:
                raise MrlError(f"{self.name} can't run in int8: {cause}.") from None
            warnings.warn(f"{self.name} runs on torch, which is slower: {cause}.", stacklevel=2)
            self.runtime_name = "torch"
            return None

    def reader(self, layers: Sequence[int] | None = None, *, int8: bool = False) -> Reader:
        if self.runtime(layers, int8=int8):
            return super().reader(layers, int8=int8)
        if self.classifies:
            return self.as_reader(lambda batch: self.run(batch).logits[:, :, None])
        return self.as_reader(partial(self.read_layers, layers or [self.config.num_hidden_layers]))

    def as_reader(self, read: Callable[[Sequences], torch.Tensor]) -> Reader:
        return Reader(lambda batch: read(batch).float().cpu().numpy(), self.batch_wordpieces)

    def keep_layers(self, n_layers: int) -> None:
        """In a family of BERT's shape alone. Another may treat its last layer's output apart."""
        config, n_layers = self.config, max(n_layers, 1)
        if config.model_type in BASE_MODELS and n_layers < config.num_hidden_layers:
            del self.network.base_model.get_submodule(layer_prefix(config))[n_layers:]
            config.whole_depth, config.num_hidden_layers = self.whole_depth, n_layers
        self.drop_runtimes()

    def read_layers(
        self, layers: Sequence[int], batch: Sequences, *, learn: bool = False
    ) -> torch.Tensor:
        """A batch's states, as (sequence, wordpiece, layer, width)."""
        states = self.run(batch, learn=learn, output_hidden_states=True).hidden_states
        return torch.stack([states[layer] for layer in layers], dim=2)

    def run(self, sequences: Sequences, *, learn: bool = False, **options: Any) -> Any:
        """One padded batch by torch, each sequence in its frame of special wordpieces.

        With `learn`, dropout is on and the output has gradients.
        """
        rows = self.framed(sequences)
        width = max(map(len, rows))
        padding = self.tokenizer.pad_token_id or 0
        inputs = {
            "input_ids": [row + [padding] * (width - len(row)) for row in rows],
            "attention_mask": [[1] * len(row) + [0] * (width - len(row)) for row in rows],
        }
        tensors = {k: torch.tensor(v, device=self.network.device) for k, v in inputs.items()}
        if learn:
            with bfloat16_products(self.network.device) if self.mixed_precision else nullcontext():
                return self.network.train()(**tensors, **options)
        with torch.no_grad(), torch.autocast("cuda", enabled=self.network.device.type == "cuda"):
            return self.network.eval()(**tensors, **options)

    def to_disk(self, path: Path) -> None:
        with quiet():
            self.tokenizer.save_pretrained(path)
            self.network.save_pretrained(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_files, (self.to_files(), self.head, self.runtime_name)

    def _load_wordpieces(self) -> Wordpieces:
        return as_wordpieces(self.tokenizer)


def as_torch_checkpoint(checkpoint: Checkpoint) -> TorchCheckpoint:
    if not isinstance(checkpoint, MappedCheckpoint):
        raise MrlError(NO_NETWORK)
    with scratch_folder({}) as scratch:
        if not (folder := checkpoint.find_folder()):
            checkpoint.to_disk(scratch)
        loaded = TorchCheckpoint(folder or scratch, checkpoint.head, device="cpu")
    loaded.name = checkpoint.name
    loaded.keep_layers(checkpoint.config.num_hidden_layers)
    return loaded

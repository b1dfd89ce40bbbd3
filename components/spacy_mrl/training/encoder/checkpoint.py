"""A Hugging Face checkpoint: its wordpieces, running it and saving it."""

import hashlib
import tempfile
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import torch

from ...runtime.windows import batch_by_length, split_windows
from .arithmetic import bfloat16_products
from .loading import is_unused, load_checkpoint, quiet
from .onnx.runtime import Runtime
from .onnx.stack import Stack, UnsupportedError, drop_layers_above, first_position
from .presets import Head
from .threads import limit_worker_threads

RuntimeName = Literal["onnx", "torch"]
Sequences = Sequence[Sequence[int]]
BatchReader = Callable[[Sequences], torch.Tensor]
"""Gives a row for each wordpiece of a padded batch, the special wordpieces included."""

# Two cores multiply no faster in larger batches, and small ones waste less on padding.
_TORCH_BATCH_WORDPIECES = 1024
_GPU_BATCH_WORDPIECES = 16384
# The runtime divides a batch up by length, and pads nothing.
_RUNTIME_BATCH_WORDPIECES = 8192


class Checkpoint:
    """A tokenizer and a network, with every weight that it needs trained."""

    def __init__(
        self,
        source: str | Path,
        head: Head,
        runtime: RuntimeName = "onnx",
        device: torch.device | None = None,
    ) -> None:
        limit_worker_threads()
        self._device = device
        self.head = head
        self.runtime_name = runtime
        self.mixed_precision = False
        """Whether to learn with bfloat16 products."""
        self._runtimes: dict[tuple[int, ...], Runtime | None] = {}
        self._load(str(source))

    @property
    def network(self) -> Any:
        return self._network

    @cached_property
    def stack(self) -> Stack:
        return Stack.of(self.network)

    @property
    def is_on_gpu(self) -> bool:
        return self.network.device.type != "cpu"

    @property
    def variant(self) -> str:
        """What makes its output differ from the model's own on a CPU, for the name of a cache."""
        return "gpu" * self.is_on_gpu

    @property
    def classifies(self) -> bool:
        return self.head == "token-classification"

    def runtime(self, layers: Sequence[int] | None = None) -> Runtime | None:
        """The fast way to these layers or else to the head's input, or None if torch must run."""
        if self.runtime_name == "torch" or self.is_on_gpu:
            return None
        key = tuple(layers or [self.config.num_hidden_layers])
        if key not in self._runtimes:
            try:
                runtime = Runtime(self.stack, key, classify=self.classifies)
                self.check(runtime)
            except UnsupportedError as cause:
                name = self.tokenizer.name_or_path
                warnings.warn(f"{name} runs on torch, which is slower: {cause}.", stacklevel=2)
                self.runtime_name = "torch"
                return None
            self._runtimes[key] = runtime
        return self._runtimes[key]

    def drop_runtimes(self) -> None:
        """They hold copies of the weights, so this must follow any change to those."""
        self._runtimes = {}
        self.__dict__.pop("stack", None)

    def keep_layers(self, n_layers: int) -> None:
        drop_layers_above(self.network, max(n_layers, 1))
        self.drop_runtimes()

    def batch_wordpieces(self, runtime: Runtime | None) -> int:
        if runtime:
            return _RUNTIME_BATCH_WORDPIECES
        return _GPU_BATCH_WORDPIECES if self.is_on_gpu else _TORCH_BATCH_WORDPIECES

    def framed(self, sequences: Sequences) -> list[list[int]]:
        before, after = self.frame
        return [[*before, *sequence, *after] for sequence in sequences]

    @cached_property
    def max_wordpieces(self) -> int:
        """The longest input, special wordpieces included."""
        positions = getattr(self.config, "max_position_embeddings", None) or 512
        return min(self.tokenizer.model_max_length, positions - first_position(self.network))

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The special wordpieces that go before and after a text."""
        encoding = self.tokenizer("a", return_special_tokens_mask=True)
        ids, is_special = encoding["input_ids"], encoding["special_tokens_mask"]
        return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]

    @cached_property
    def word_start_mark(self) -> str:
        """What opens a word's first subword. WordPiece has nothing there, and marks the others."""
        first = self.tokenizer.tokenize(" a")[0][0]
        return first if first in "▁Ġ" else ""

    def max_length(self, window: int | None = None) -> int:
        """How many wordpieces of text fit in a window, which the model's own limit caps."""
        return min(window or self.max_wordpieces, self.max_wordpieces) - sum(map(len, self.frame))

    def split_words(self, chunks: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """The wordpieces of each word. One that the tokenizer would drop is read as unknown."""
        words = list({word for chunk in chunks for word in chunk})
        if not words:
            return [[] for _ in chunks]
        # The space is how byte-level and SentencePiece vocabularies mark the start of a word.
        ids = self.tokenizer(
            [f" {word}" for word in words],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        unknown = [self.tokenizer.unk_token_id or 0]
        wordpieces = {word: found or unknown for word, found in zip(words, ids, strict=True)}
        return [[wordpieces[word] for word in chunk] for chunk in chunks]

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

    def read_wordpieces(
        self, sequences: Sequences, read: BatchReader | Runtime, *, window: int | None = None
    ) -> Iterator[tuple[int, int, torch.Tensor]]:
        """Run sequences of any length. `read` runs one batch of windows.

        Yields (sequence, first wordpiece, rows) in no fixed order, covering every wordpiece once.
        """
        windows = [
            (i, part)
            for i, sequence in enumerate(sequences)
            for part in split_windows(len(sequence), self.max_length(window))
        ]
        budget = self.batch_wordpieces(read if isinstance(read, Runtime) else None)
        for batch in batch_by_length([w.end - w.start for _, w in windows], budget):
            chosen = [windows[at] for at in batch]
            parts = [sequences[i][w.start : w.end] for i, w in chosen]
            if isinstance(read, Runtime):
                output = read.read(self.framed(parts))
            else:
                output = list(read(parts).float().cpu())
            for rows, (i, part) in zip(output, chosen, strict=True):
                shift = len(self.frame[0]) - part.start
                yield i, part.keep_start, rows[part.keep_start + shift : part.keep_end + shift]

    def fingerprint(self, leave_out: Collection[str] = ()) -> str:
        """A hash of the vocabulary and weights, wherever they were loaded from."""
        digest = hashlib.sha256(repr(sorted(self.tokenizer.get_vocab().items())).encode())
        digest.update(repr(self.split_words([["Àb", "ćD"]])).encode())  # casing and accents
        for name, weights in sorted(self.network.state_dict().items()):
            if not is_unused(name) and name not in leave_out:
                digest.update(weights.cpu().contiguous().numpy().data)
        return digest.hexdigest()

    def to_disk(self, path: Path) -> None:
        with quiet():
            self.tokenizer.save_pretrained(path)
            self.network.save_pretrained(path)

    def to_files(self) -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as scratch:
            self.to_disk(Path(scratch))
            return {file.name: file.read_bytes() for file in Path(scratch).iterdir()}

    @classmethod
    def from_files(cls, files: dict[str, bytes], head: Head, runtime: RuntimeName) -> Self:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for name, content in files.items():
                Path(scratch, Path(name).name).write_bytes(content)
            return cls(scratch, head, runtime)

    def __reduce__(self) -> tuple[Any, ...]:
        # For spawned workers. A network that has run holds hooks that can't be pickled.
        return self.from_files, (self.to_files(), self.head, self.runtime_name)

    def _load(self, source: str) -> None:
        self.tokenizer, self._network = load_checkpoint(source, self.head, self._device)
        self.config = self._network.config

    def check(self, runtime: Runtime) -> None:
        """A config can change a network in more ways than its weights show, so try it."""
        batch = self.split_words([["a b c"]])[0]
        with torch.no_grad():
            wordpieces = torch.tensor(self.framed(batch), device=self.network.device)
            network = self.network if runtime.classify else self.network.base_model
            output = network.eval()(input_ids=wordpieces, output_hidden_states=True)
        expected = output.logits if runtime.classify else output.hidden_states[max(runtime.layers)]
        found = runtime.read(self.framed(batch))[0][:, -1]
        if not torch.allclose(found, expected[0].cpu(), rtol=1e-3, atol=1e-3):
            raise UnsupportedError("its layers differ from BERT's")

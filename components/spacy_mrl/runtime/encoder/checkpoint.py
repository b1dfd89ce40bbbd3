"""What every Hugging Face checkpoint can do, whether torch or ONNX Runtime holds its weights."""

import hashlib
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, Self

import numpy

from ..windows import batch_by_length, split_windows
from . import Head
from .mapped import hash_arrays
from .quantization import load_quantized
from .session import Runtime
from .stack import Stack
from .wordpieces import Wordpieces

Sequences = Sequence[Sequence[int]]

RUNTIME_BATCH_WORDPIECES = 4096
"""The runtime divides a batch up by length, and pads nothing."""


class Reader(NamedTuple):
    read: Callable[[Sequences], Any]
    """For each sequence of a batch, a row for each wordpiece, those of the frame included."""
    batch_wordpieces: int


class Checkpoint(ABC):
    """A tokenizer and a network, with every weight that it needs trained."""

    config: Any

    def __init__(self, name: str, head: Head) -> None:
        self.name = name
        self.head = head
        self._runtimes: dict[tuple[tuple[int, ...], bool], Runtime] = {}
        self._lock = RLock()

    @property
    @abstractmethod
    def wordpieces(self) -> Wordpieces: ...

    @property
    @abstractmethod
    def stack(self) -> Stack:
        """Raises UnsupportedError if torch alone can run the network."""

    @abstractmethod
    def list_weights(self) -> Iterable[tuple[str, numpy.ndarray]]:
        """Those that are used, in the order of their names in transformers' network."""

    @abstractmethod
    def keep_layers(self, n_layers: int) -> None: ...

    @abstractmethod
    def to_disk(self, path: Path) -> None: ...

    @property
    def classifies(self) -> bool:
        return self.head == "token-classification"

    def running(self) -> AbstractContextManager[Any]:
        """Around a prediction. Any number of threads may run a graph at once."""
        return nullcontext()

    def variant(self, *, int8: bool) -> str:
        """What makes its output differ from the model's own on a CPU, for the name of a cache."""
        return "int8" * int8

    def runtime(self, layers: Sequence[int] | None = None, *, int8: bool = False) -> Runtime | None:
        """The fast way to these layers or else to the head's input, or None if torch must run."""
        layers = tuple(layers or [self.config.num_hidden_layers])
        with self._lock:
            if (layers, int8) not in self._runtimes:
                self._runtimes[layers, int8] = self._make_runtime(layers, int8=int8)
            return self._runtimes[layers, int8]

    def reader(self, layers: Sequence[int] | None = None, *, int8: bool = False) -> Reader:
        """Gives arrays of (wordpiece, layer, width), or a tagger's of (wordpiece, 1, label)."""
        runtime = self.runtime(layers, int8=int8)
        assert runtime
        return Reader(lambda batch: runtime.read(self.framed(batch)), RUNTIME_BATCH_WORDPIECES)

    def drop_runtimes(self) -> None:
        """They hold copies of the weights, so this must follow any change to those."""
        self._runtimes = {}
        self.__dict__.pop("stack", None)

    def framed(self, sequences: Sequences) -> list[list[int]]:
        before, after = self.wordpieces.frame
        return [[*before, *sequence, *after] for sequence in sequences]

    @cached_property
    def max_wordpieces(self) -> int:
        """The longest input, special wordpieces included."""
        return min(self.wordpieces.limit, len(self.stack.weights["positions.weight"]))

    def max_length(self, window: int | None = None) -> int:
        """How many wordpieces of text fit in a window, which the model's own limit caps."""
        n_special = sum(map(len, self.wordpieces.frame))
        return min(window or self.max_wordpieces, self.max_wordpieces) - n_special

    def split_words(self, chunks: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        return self.wordpieces.split_words(chunks)

    def read_wordpieces(
        self, sequences: Sequences, reader: Reader, window: int
    ) -> Iterator[tuple[int, int, Any]]:
        """Run sequences of any length, in overlapping windows.

        Yields (sequence, first wordpiece, rows) in no fixed order, covering every wordpiece once.
        """
        windows = [
            (i, part)
            for i, sequence in enumerate(sequences)
            for part in split_windows(len(sequence), self.max_length(window))
        ]
        for batch in batch_by_length(
            [w.end - w.start for _, w in windows], reader.batch_wordpieces
        ):
            chosen = [windows[at] for at in batch]
            output = reader.read([sequences[i][w.start : w.end] for i, w in chosen])
            for rows, (i, part) in zip(output, chosen, strict=True):
                shift = len(self.wordpieces.frame[0]) - part.start
                yield i, part.keep_start, rows[part.keep_start + shift : part.keep_end + shift]

    def fingerprint(self, leave_out: Iterable[str] = ()) -> str:
        """A hash of the vocabulary and weights, wherever they were loaded from."""
        digest = hashlib.sha256(repr(sorted(self.wordpieces.get_vocab().items())).encode())
        digest.update(repr(self.split_words([["Àb", "ćD"]])).encode())  # casing and accents
        left_out = set(leave_out)
        return hash_arrays(digest, (w for name, w in self.list_weights() if name not in left_out))

    @contextmanager
    def as_folder(self) -> Iterator[Path]:
        with scratch_folder({}) as folder:
            self.to_disk(folder)
            yield folder

    def to_files(self) -> dict[str, bytes]:
        with scratch_folder({}) as folder:
            self.to_disk(folder)
            return {file.name: file.read_bytes() for file in folder.iterdir()}

    @classmethod
    def from_files(cls, files: dict[str, bytes], *settings: Any) -> Self:
        with scratch_folder(files) as folder:
            return cls(str(folder), *settings)

    def _make_runtime(self, layers: Sequence[int], *, int8: bool) -> Runtime:
        stack = self.stack.cut(max(layers))
        if int8 and not stack.is_int8:
            stack = load_quantized(stack, self.sample_wordpieces)
        return Runtime(stack, layers, classify=self.classifies)

    def sample_wordpieces(self) -> Sequences:
        """To calibrate int8 on: the same channels are large for any text, a random one too."""
        drawn = numpy.random.default_rng(0).integers(self.wordpieces.size, size=(16, 32))
        return self.framed(drawn[:, : self.max_length()].tolist())


@contextmanager
def scratch_folder(files: dict[str, bytes]) -> Iterator[Path]:
    """What is mapped from it outlives it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, content in files.items():
            Path(scratch, Path(name).name).write_bytes(content)
        yield Path(scratch)

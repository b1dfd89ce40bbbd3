"""What every Hugging Face checkpoint can do, whether torch or ONNX Runtime holds its weights."""

import hashlib
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, Self

import numpy

from ..windows import batch_by_length, split_windows
from . import Head, Sequences
from .hub import loading
from .mapped import hash_arrays
from .quantization import load_quantized
from .session import Runtime
from .stack import Stack
from .wordpieces import Wordpieces

RUNTIME_BATCH_WORDPIECES = 4096
"""The runtime divides a batch up by length, and pads nothing."""
_EPSILON = 1e-5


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
        self.classifies = head == "token-classification"
        self._wordpieces: Wordpieces | None = None
        self._runtimes: dict[tuple[tuple[int, ...], bool], Runtime] = {}
        self._lock = RLock()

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

    @abstractmethod
    def _load_wordpieces(self) -> Wordpieces: ...

    @property
    def wordpieces(self) -> Wordpieces:
        """Built last: XLM-R's takes 300 MB, and a session twice its weights while it opens."""
        if self._wordpieces is None:
            with self._lock, loading(self.name):
                self._wordpieces = self._wordpieces or self._load_wordpieces()
        return self._wordpieces

    @property
    def whole_depth(self) -> int:
        """The number of layers, with any that were dropped."""
        return getattr(self.config, "whole_depth", None) or self.config.num_hidden_layers

    @cached_property
    def max_wordpieces(self) -> int:
        """The longest input, special wordpieces included."""
        return min(self.wordpieces.limit, len(self.stack.weights["positions.weight"]))

    def max_length(self, window: int | None = None) -> int:
        """How many wordpieces of text fit in a window, which the model's own limit caps."""
        n_special = sum(map(len, self.wordpieces.frame))
        return min(window or self.max_wordpieces, self.max_wordpieces) - n_special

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
                stack = self.stack.cut(max(layers))
                if int8 and not stack.is_int8:
                    stack = load_quantized(stack, self.sample_wordpieces)
                self._runtimes[layers, int8] = Runtime(stack, layers, classify=self.classifies)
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

    def sample_wordpieces(self) -> Sequences:
        """To calibrate int8 on: the same channels are large for any text, a random one too."""
        drawn = numpy.random.default_rng(0).integers(self.wordpieces.size, size=(16, 32))
        return self.framed(drawn[:, : self.max_length()].tolist())

    def split_words(self, chunks: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """The wordpieces of each word. One that the tokenizer would drop is read as unknown."""
        words = list({word for chunk in chunks for word in chunk})
        # The space is how byte-level and SentencePiece vocabularies mark the start of a word.
        found = dict(zip(words, self.wordpieces.encode([f" {w}" for w in words]), strict=True))
        return [[found[word] or [self.wordpieces.unknown] for word in chunk] for chunk in chunks]

    def read_words(
        self, chunks: Sequence[Sequence[str]], reader: Reader, window: int
    ) -> Iterator[tuple[int, numpy.ndarray, Any]]:
        """Run chunks of any length, in overlapping windows that give each wordpiece one row.

        Yields a window's chunk, the word of each of its rows, and the rows. The windows of one
        chunk are equally long, and so they come in order.
        """
        split = self.split_words(chunks)
        sequences = [[wordpiece for word in words for wordpiece in word] for words in split]
        owners = [numpy.arange(len(words)).repeat(list(map(len, words))) for words in split]
        size, n_before = self.max_length(window), len(self.wordpieces.frame[0])
        windows = [(i, w) for i, own in enumerate(sequences) for w in split_windows(len(own), size)]
        lengths = [w.end - w.start for _, w in windows]
        for batch in batch_by_length(lengths, reader.batch_wordpieces):
            chosen = [windows[at] for at in batch]
            output = reader.read([sequences[i][w.start : w.end] for i, w in chosen])
            for rows, (i, (start, _, first, last)) in zip(output, chosen, strict=True):
                yield i, owners[i][first:last], rows[n_before:][first - start : last - start]

    def pool_words(
        self, chunks: Sequence[Sequence[str]], reader: Reader, window: int
    ) -> list[numpy.ndarray]:
        """For each chunk, an array of (word, layer, width): the mean of each word's wordpieces."""
        sums: dict[int, numpy.ndarray] = {}
        for i, owners, rows in self.read_words(chunks, reader, window):
            if i not in sums:
                sums[i] = numpy.zeros((len(chunks[i]), *rows.shape[1:]), numpy.float32)
            for word, row in zip(owners.tolist(), rows, strict=True):
                sums[i][word] += row
        return [_normalise(sums.pop(i)) for i in range(len(chunks))]

    def fingerprint(self, leave_out: Iterable[str] = ()) -> str:
        """A hash of the vocabulary and weights, wherever they were loaded from."""
        digest = hashlib.sha256(repr(sorted(self.wordpieces.get_vocab().items())).encode())
        digest.update(repr(self.split_words([["Àb", "ćD"]])).encode())  # casing and accents
        left_out = set(leave_out)
        return hash_arrays(digest, (w for name, w in self.list_weights() if name not in left_out))

    def to_files(self) -> dict[str, bytes]:
        with scratch_folder({}) as folder:
            self.to_disk(folder)
            return {file.name: file.read_bytes() for file in folder.iterdir()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], *settings: Any) -> Self:
        with scratch_folder(files) as folder:
            return cls(str(folder), *settings)

    def __reduce__(self) -> tuple[Any, ...]:
        # Neither a session nor a network that has run can be pickled.
        return self.from_files, (self.to_files(), self.head)


def write_files(folder: Path, files: Mapping[str, bytes]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / Path(name).name).write_bytes(content)
    return folder


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """What is mapped from it outlives it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        yield write_files(Path(scratch), files)


def _normalise(sums: numpy.ndarray) -> numpy.ndarray:
    """This makes a sum as good as a mean, and puts all layers on one scale. It is always in half
    precision, so that a cache changes no result.
    """
    sums -= sums.mean(axis=2, keepdims=True)
    sums /= numpy.sqrt(numpy.square(sums).mean(axis=2, keepdims=True) + _EPSILON)
    return sums.astype(numpy.float16)

"""Run an encoder's layers on a CPU, by ONNX Runtime."""

import os
from collections.abc import Sequence
from itertools import groupby
from threading import Lock
from typing import Any, NamedTuple

import numpy
import onnxruntime
from spacy.util import minibatch

from . import Sequences
from .embeddings import embed
from .graph import Graph
from .mapped import Weights, release
from .processor import has_exact_int8
from .stack import Stack
from .threads import count_threads

_STEP = 16
"""A sequence is padded to the next multiple of this, whatever its batch. Its sums then run in one
order: in int8, the least difference would change a rounding, and with it all that follows."""
_BATCH_WORDPIECES = 1024
# A forked worker has none of its parent's threads, so it would wait for ever to close a session.
_INHERITED: list[Any] = []


class _Session(NamedTuple):
    process: int
    n_threads: int
    runner: Any

    @property
    def is_orphaned(self) -> bool:
        return self.n_threads > 1 and self.process != os.getpid()


class Runtime:
    """Gives some layers of a stack, and runs none above them."""

    def __init__(self, stack: Stack, layers: Sequence[int], *, classify: bool = False) -> None:
        self.stack = stack
        self.layers = layers
        self.classify = classify
        self._session: _Session | None = None
        self._opening = Lock()
        self._open()

    def __del__(self) -> None:
        self._close()

    def read(self, sequences: Sequences, wanted: Sequences | None = None) -> list[numpy.ndarray]:
        """For each sequence, an array of (wordpiece, layer, width).

        Given the places that are `wanted` in each, the last layer is worked out at those alone.
        """
        wanted = wanted or [range(len(sequence)) for sequence in sequences]
        widths = [-(-len(sequence) // _STEP) * _STEP for sequence in sequences]
        found: dict[int, numpy.ndarray] = {}
        order = sorted(range(len(sequences)), key=widths.__getitem__)
        for width, group in groupby(order, key=widths.__getitem__):
            for batch in minibatch(group, max(_BATCH_WORDPIECES // width, 1)):
                rows = self._run([sequences[i] for i in batch], [wanted[i] for i in batch], width)
                found.update(zip(batch, rows, strict=True))
        return [found[i] for i in range(len(sequences))]

    def _run(self, sequences: Sequences, wanted: Sequences, width: int) -> list[numpy.ndarray]:
        (joined,) = self._open().run(None, _make_inputs(self.stack, sequences, wanted, width))
        n_layers = 1 if self.classify else len(self.layers)
        states = joined.reshape(len(joined), n_layers, joined.shape[1] // n_layers)
        return numpy.split(states, numpy.cumsum(list(map(len, wanted)))[:-1])

    def _open(self) -> Any:
        with self._opening:
            session, n_threads = self._session, count_threads()
            if session and session.n_threads == n_threads and not session.is_orphaned:
                return session.runner
            self._close()
            signed = self.stack.has_small_pairs or has_exact_int8()
            graph = Graph(self.stack, self.layers, classify=self.classify, signed=signed)
            self._session = _Session(os.getpid(), n_threads, _start(graph.model, graph.arrays))
            for array in self.stack.weights.values():
                release(array)
            return self._session.runner

    def _close(self) -> None:
        if self._session and self._session.is_orphaned:
            _INHERITED.append(self._session)
        self._session = None


def measure_inputs(stack: Stack, sample: Sequences) -> Weights:
    """For each matrix of the layers, the largest value of each channel that it is given."""
    graph = Graph(stack, [stack.n_layers], calibrate=True)
    inputs = _make_inputs(stack, sample, [range(len(s)) for s in sample], max(map(len, sample)))
    _, *peaks = _start(graph.model, {}).run(None, inputs | graph.arrays)
    return dict(zip(graph.peaks, peaks, strict=True))


def _start(model: Any, arrays: Weights) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = count_threads()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # A pattern is one block for a whole batch, kept for every shape that has been seen.
    options.enable_mem_pattern = False
    # Its idle threads would spin on the cores that the components' networks need next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays.values()))
    options.add_external_initializers(list(arrays), values)
    providers = ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=providers)


def _make_inputs(stack: Stack, sequences: Sequences, wanted: Sequences, width: int) -> Weights:
    lengths = numpy.array(list(map(len, sequences)), dtype=numpy.int32)
    firsts = lengths.cumsum(dtype=numpy.int64) - lengths
    steps = numpy.arange(width, dtype=numpy.int64)
    is_real = steps < lengths[:, None]
    rows = [first + steps[list(own)] for first, own in zip(firsts, wanted, strict=True)]
    return {
        "wordpieces": embed(stack.weights, numpy.concatenate(sequences)),
        "positions": stack.weights["positions.weight"][numpy.nonzero(is_real)[1]],
        "lengths": lengths,
        "padded": firsts[:, None] + steps * is_real,
        "unpadded": numpy.flatnonzero(is_real),
        "wanted": numpy.concatenate(rows),
    }

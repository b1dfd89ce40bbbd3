"""Run the stages of a network: its methods from arrays to arrays, each exported as a graph."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy

from ..word_caches import Recent

_MAX_TYPES = 30_000
"""A word type's row takes about a kilobyte."""


class Graph(NamedTuple):
    model: bytes
    """In ONNX, without its weights. An input is named by its place among `list_leaves`."""
    weights: Sequence[str]


class Engine:
    """It is made for one set of weights."""

    def __init__(self) -> None:
        self._types: dict[str, Recent[str, bytes]] = defaultdict(Recent)

    def run(self, stage: str, *inputs: Any) -> list[numpy.ndarray]:
        """An input is an array, None, or a named tuple of those."""
        raise NotImplementedError

    def get_weights(self, name: str) -> numpy.ndarray:
        raise NotImplementedError

    def read_types(
        self, stage: str, words: Sequence[str], describe: Callable[[Sequence[str]], Any]
    ) -> numpy.ndarray:
        """A row a word, from a stage that reads no context, and so runs once for each type."""

        def read(new: list[str]) -> list[bytes]:
            return [row.tobytes() for row in self.run(stage, describe(new))[0]]

        self._types[stage].limit(_MAX_TYPES)
        rows = bytearray().join(self._types[stage].get(words, read))
        return numpy.frombuffer(rows, numpy.float32).reshape(len(words), -1)


class OnnxEngine(Engine):
    def __init__(self, graphs: Mapping[str, Graph], weights: Mapping[str, numpy.ndarray]) -> None:
        super().__init__()
        self._weights = {name: own.astype(numpy.float32) for name, own in weights.items()}
        self._sessions = {stage: _Session(graph, self._weights) for stage, graph in graphs.items()}

    def run(self, stage: str, *inputs: Any) -> list[numpy.ndarray]:
        return self._sessions[stage].run(list(list_leaves(inputs)))

    def get_weights(self, name: str) -> numpy.ndarray:
        return self._weights[name]


class _Session:
    def __init__(self, graph: Graph, weights: Mapping[str, numpy.ndarray]) -> None:
        import onnxruntime  # noqa: PLC0415 (every spacy.blank imports this module)

        self._values = [onnxruntime.OrtValue.ortvalue_from_numpy(weights[n]) for n in graph.weights]
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(graph.weights), self._values)
        options.intra_op_num_threads = 1  # so it has no pool that a fork would lose
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # batches differ
        options.log_severity_level = 3
        providers = ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(graph.model, options, providers=providers)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {
            found.name: int(found.name.rpartition("_")[2]) for found in self._session.get_inputs()
        }

    def run(self, leaves: list[numpy.ndarray]) -> list[numpy.ndarray]:
        return self._session.run(None, {name: leaves[i] for name, i in self._places.items()})


def list_leaves(inputs: tuple[Any, ...]) -> Iterator[Any]:
    for value in inputs:
        if isinstance(value, tuple):
            yield from list_leaves(value)
        elif value is not None:
            yield value

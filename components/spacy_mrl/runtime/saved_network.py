"""A trained network as it is stored."""

import zlib
from typing import NamedTuple, Self

import srsly

from ..errors import check_format
from .engine import Graph
from .predictor import Spec

FORMAT_VERSION = 3


class SavedNetwork(NamedTuple):
    spec: bytes
    """In MessagePack, compressed. Versions 1 and 2 have JSON."""
    weights: bytes
    """Safetensors, by the names that torch gives them."""
    graphs: dict[str, Graph]
    """By stage. Versions 1 and 2 have none."""

    @classmethod
    def pack(cls, spec: Spec, weights: bytes, graphs: dict[str, Graph]) -> Self:
        return cls(zlib.compress(srsly.msgpack_dumps(spec)), weights, graphs)

    def read_spec(self) -> Spec:
        return srsly.msgpack_loads(zlib.decompress(self.spec))


def write_network(saved: SavedNetwork | None) -> bytes:
    """An untrained one has its format alone."""
    if saved is None:
        return srsly.msgpack_dumps({"format": FORMAT_VERSION})
    graphs = {stage: (zlib.compress(g.model), g.weights) for stage, g in saved.graphs.items()}
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, **saved._asdict(), "graphs": graphs})


def read_network(data: bytes) -> SavedNetwork | None:
    stored = srsly.msgpack_loads(data)
    check_format("This model", stored["format"], FORMAT_VERSION)
    if (spec := stored.get("spec")) is None:
        return None
    if stored["format"] < FORMAT_VERSION:
        text = spec if stored["format"] == 1 else zlib.decompress(spec)
        return SavedNetwork.pack(srsly.json_loads(text), stored["weights"], {})
    graphs = {stage: Graph(zlib.decompress(g[0]), g[1]) for stage, g in stored["graphs"].items()}
    return SavedNetwork(spec, stored["weights"], graphs)

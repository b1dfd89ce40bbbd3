"""Run a network's stages on torch, and trace them into the graphs that the base install runs."""

import io
import warnings
from typing import Any

import numpy
import onnx
import torch
from torch import Tensor, nn

from ...runtime.engine import Engine, Graph, list_leaves
from .network import Network, map_leaves

_OPSET = 20
_PREFIX = "network."


class TorchEngine(Engine):
    """For a network that is learning, or is on a GPU."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network = network

    def run(self, stage: str, *inputs: Any) -> list[numpy.ndarray]:
        with torch.no_grad():
            outputs = getattr(self._network, stage)(*self._network.to_tensors(inputs))
        return [output.cpu().numpy() for output in list_leaves((outputs,))]

    def get_weights(self, name: str) -> numpy.ndarray:
        return self._network.get_parameter(name).detach().cpu().numpy()


def export_graphs(network: Network) -> dict[str, Graph]:
    """They name their weights, and so serve for as long as the network keeps its shape."""
    tracer = _Tracer(network.eval())
    network.predictor.run_every_stage(tracer)
    return tracer.graphs


class _Tracer(TorchEngine):
    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.graphs: dict[str, Graph] = {}

    def run(self, stage: str, *inputs: Any) -> list[numpy.ndarray]:
        if stage not in self.graphs:
            self.graphs[stage] = _Stage(self._network, stage, inputs).export()
        return super().run(stage, *inputs)


class _Stage(nn.Module):
    """One of them as the exporter needs it: a module whose arguments are plain tensors."""

    def __init__(self, network: Network, name: str, example: tuple[Any, ...]) -> None:
        super().__init__()
        self.network, self.name, self.example = network, name, network.to_tensors(example)

    def forward(self, *leaves: Tensor) -> Any:
        given = iter(leaves)
        return getattr(self.network, self.name)(*map_leaves(lambda _: next(given), self.example))

    def export(self) -> Graph:
        leaves = {f"input_{i}": leaf for i, leaf in enumerate(list_leaves(self.example))}
        axes = {name: {i: f"{name}_{i}" for i in range(leaves[name].ndim)} for name in leaves}
        with io.BytesIO() as file, warnings.catch_warnings(action="ignore"), torch.no_grad():
            # Tracing takes a tenth of a second, where torch.export would take many at each save.
            torch.onnx.export(
                self.eval(),
                tuple(leaves.values()),
                file,  # type: ignore[arg-type]
                input_names=list(leaves),
                dynamic_axes=axes,
                opset_version=_OPSET,
                export_params=False,
                keep_initializers_as_inputs=True,  # or weights that are equal now would be merged
                do_constant_folding=False,
                dynamo=False,
            )
            return _declare_weights(onnx.load_from_string(file.getvalue()))


def _declare_weights(model: onnx.ModelProto) -> Graph:
    """The exporter leaves them as inputs. As constants from outside, they can be prepared once."""
    graph = model.graph
    for node in graph.node:
        node.input[:] = [name.removeprefix(_PREFIX) for name in node.input]
    used = {name for node in graph.node for name in node.input}
    for found in list(graph.input):
        if (name := found.name.removeprefix(_PREFIX)) != found.name or name not in used:
            graph.input.remove(found)
        if name != found.name and name in used:
            sizes = [size.dim_value for size in found.type.tensor_type.shape.dim]
            weights = graph.initializer.add(name=name, dims=sizes, data_type=onnx.TensorProto.FLOAT)
            weights.data_location = onnx.TensorProto.EXTERNAL
            weights.external_data.add(key="location", value="weights")
    return Graph(model.SerializeToString(), [weights.name for weights in graph.initializer])

"""An encoder as an ONNX graph of fused operators.

It is written from the weights, since tracing a model would add a minute to every load. Its states
have a row a wordpiece, with no padding: only attention sees a padded batch.
"""

from collections.abc import Sequence
from typing import Any

import numpy
from onnx import TensorProto, helper, numpy_helper

from .stack import (
    ATTENTION_NORM,
    ATTENTION_OUTPUT,
    FEED_FORWARD_IN,
    FEED_FORWARD_OUT,
    GELU_FLOOR,
    Stack,
)

INPUTS = {
    "wordpieces": (TensorProto.FLOAT, 2),  # their embeddings
    "positions": (TensorProto.FLOAT, 2),
    "lengths": (TensorProto.INT32, 1),
    "padded": (TensorProto.INT64, 2),  # the row at each place of the padded batch
    "unpadded": (TensorProto.INT64, 1),  # the place of each row
    "wanted": (TensorProto.INT64, 1),  # the rows to give
}
_FUSED = "com.microsoft"
_MIN_EXTERNAL_SIZE = 10_000


class Graph:
    """Gives the wanted rows of some layers side by side or, with `classify`, their labels' scores.

    `arrays` are left out of the model, to be given to the session as they are. To `calibrate`,
    they are inputs, which a session doesn't copy, and `peaks` are outputs too.
    """

    def __init__(
        self,
        stack: Stack,
        layers: Sequence[int],
        *,
        classify: bool = False,
        signed: bool = True,
        calibrate: bool = False,
    ) -> None:
        self._stack = stack
        self._signed = signed
        self._calibrate = calibrate
        self._inputs = [
            helper.make_tensor_value_info(k, t, [None] * n) for k, (t, n) in INPUTS.items()
        ]
        self.peaks: dict[str, str] = {}
        """For the input of each matrix, the output that has each channel's largest value."""
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self.arrays: dict[str, numpy.ndarray] = {}
        top = max(layers)
        states = [self._embed()]
        for layer in range(top):
            states.append(self._layer(layer, states[-1], is_last=layer + 1 == top))
        outputs = [states[k] if 0 < k == top else self._wanted(states[k]) for k in layers]
        if classify:
            outputs = [self._affine("classifier", outputs[-1])]
        outputs = [self._op("Concat", *outputs, axis=1), *self.peaks.values()]
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            self._inputs,
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        self.model = helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _embed(self) -> str:
        rows = self._add_and_norm("norm", "wordpieces", "positions")
        return self._affine("widen", rows) if "widen.weight" in self._stack.weights else rows

    def _layer(self, layer: int, rows: str, *, is_last: bool) -> str:
        at, others = f"{layer}.", (ATTENTION_OUTPUT, FEED_FORWARD_IN, FEED_FORWARD_OUT)
        bias = {name: self._weight(f"{at}{name}.bias") for name in others}
        names = [at + name for name in ("query", "key", "value")]
        biases = numpy.concatenate([self._stack.weights[f"{name}.bias"] for name in names])
        read = self._op(
            "MultiHeadAttention",
            *(self._op("Gather", product, "padded") for product in self._multiply(names, rows)),
            self._constant(biases),
            "lengths",
            num_heads=self._stack.count_heads(layer),
            mask_filter_value=-1e30,
            domain=_FUSED,
        )
        # Past its attention, the last layer has no use for the other rows.
        places = self._wanted("unpadded") if is_last else "unpadded"
        rows = self._wanted(rows) if is_last else rows
        read = self._op("Gather", self._op("Flatten", read, axis=2), places)
        (attended,) = self._multiply([at + ATTENTION_OUTPUT], read)
        rows = self._add_and_norm(at + ATTENTION_NORM, attended, rows, bias[ATTENTION_OUTPUT])
        (wide,) = self._multiply([at + FEED_FORWARD_IN], rows)
        wide = self._op("BiasGelu", wide, bias[FEED_FORWARD_IN], domain=_FUSED)
        (narrow,) = self._multiply([at + FEED_FORWARD_OUT], wide, after_gelu=True)
        return self._add_and_norm(at + "norm", narrow, rows, bias[FEED_FORWARD_OUT])

    def _multiply(self, names: Sequence[str], rows: str, *, after_gelu: bool = False) -> list[str]:
        """The product with each matrix, without its bias."""
        if self._calibrate:
            sizes = self._op("Abs", rows)
            self.peaks[names[0]] = self._op("ReduceMax", sizes, axes=[0], keepdims=0)
        if not self._stack.is_int8:
            return [self._op("Gemm", rows, self._weight(f"{n}.weight"), transB=1) for n in names]
        if after_gelu:
            rows = self._op("Sub", rows, self._constant(numpy.float32(GELU_FLOOR)))
        rows = self._op("Mul", rows, self._weight(f"{names[0]}.shrink"))
        sizes, zero = (rows, 0) if after_gelu else (self._op("Abs", rows), 128)
        # Each row has its own scale. One for the batch would let a text change its neighbours.
        largest = self._op("ReduceMax", sizes, axes=[1], keepdims=0)
        scales = self._op("Mul", largest, self._constant(numpy.float32(1 / (255 - zero))))
        scales = self._op("Max", scales, self._constant(numpy.float32(1e-12)))
        zero_value = numpy_helper.from_array(numpy.array([zero], numpy.uint8))
        zeros = self._op("ConstantOfShape", self._op("Shape", scales), value=zero_value)
        quantized = self._op("QuantizeLinear", rows, scales, zeros, axis=0)
        column = self._op("Unsqueeze", scales, self._constant(numpy.array([1])))
        matrix_zero = numpy.int8(0) if self._signed else numpy.uint8(128)
        zero_points = self._constant(numpy.uint8(zero)), self._constant(matrix_zero)
        products = []
        for name in names:
            matrix: numpy.ndarray = self._stack.weights[f"{name}.weight"].T
            matrix = matrix if self._signed else matrix.view(numpy.uint8) ^ 128
            inputs = quantized, self._constant(matrix), column, self._weight(f"{name}.scale")
            products.append(self._op("MatMulIntegerToFloat", *inputs, *zero_points, domain=_FUSED))
        return products

    def _affine(self, name: str, rows: str) -> str:
        return self._op("Gemm", rows, *self._parameters(name), transB=1)

    def _add_and_norm(self, name: str, rows: str, skip: str, *bias: str) -> str:
        parameters, epsilon = self._parameters(name), self._stack.epsilon
        if self._stack.has_fused_norms:
            inputs = rows, skip, *parameters, *bias
            return self._op("SkipLayerNormalization", *inputs, epsilon=epsilon, domain=_FUSED)
        for term in (skip, *bias):
            rows = self._op("Add", rows, term)
        return self._op("LayerNormalization", rows, *parameters, epsilon=epsilon)

    def _wanted(self, rows: str) -> str:
        return self._op("Gather", rows, "wanted")

    def _parameters(self, name: str) -> tuple[str, str]:
        return self._weight(f"{name}.weight"), self._weight(f"{name}.bias")

    def _weight(self, name: str) -> str:
        return self._constant(self._stack.weights[name])

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants) + len(self._inputs)}"
        array = numpy.asarray(value, order="C")
        if array.size < _MIN_EXTERNAL_SIZE:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        self.arrays[name] = array
        if self._calibrate:
            self._inputs.append(helper.make_tensor_value_info(name, kind, array.shape))
            return name
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="memory")
        self._constants.append(tensor)
        return name

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

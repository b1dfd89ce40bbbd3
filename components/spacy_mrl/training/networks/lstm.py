"""A bidirectional LSTM over sequences of many lengths."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from .layers import place_rows
from .preparing import PreparingLayer

_MAX_PACKED_STEPS = 16
_ONNX_GATES = [0, 3, 1, 2]
"""torch keeps the input, forget, cell and output gates in that order."""


class BiLstm(PreparingLayer):
    """Reads the sequences that lie end to end in its input. Each direction has `width` units."""

    def __init__(self, n_inputs: int, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(n_inputs, width, bidirectional=True)
        self.dropout = nn.Dropout()

    def forward(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        if self.is_predicting_on_cpu(rows):
            return self._read_fused(rows, numpy.array(lengths, dtype=numpy.int32))
        # On a CPU, the gradient of packed sequences takes time by the square of their length.
        is_slow = rows.is_cpu and max(lengths) > _MAX_PACKED_STEPS
        read = self._read_padded if is_slow else self._read_packed
        return self.dropout(read(rows, torch.tensor(lengths)))

    def _read_fused(self, rows: Tensor, sizes: numpy.ndarray) -> Tensor:
        """By ONNX Runtime, whose steps take a fifth of torch's time for a single sentence."""
        session = self.prepared(lambda: _open_session(self.lstm))
        owners, steps = place_rows(sizes)
        padded = numpy.zeros((sizes.max(), len(sizes), rows.shape[1]), dtype=numpy.float32)
        padded[steps, owners] = rows.numpy()
        (states,) = session.run(None, {"rows": padded, "sizes": sizes})
        return torch.from_numpy(states[steps, :, owners].reshape(len(rows), -1))

    def _read_packed(self, rows: Tensor, sizes: Tensor) -> Tensor:
        # Packing the row numbers gives the order to read in, with no padded copy of the rows.
        numbers = torch.arange(int(sizes.max()))[:, None] + (sizes.cumsum(dim=0) - sizes)
        packed = pack_padded_sequence(numbers.to(rows.device), sizes, enforce_sorted=False)
        output, _ = self.lstm(packed._replace(data=rows[packed.data]))
        return output.data[packed.data.argsort()]

    def _read_padded(self, rows: Tensor, sizes: Tensor) -> Tensor:
        """One direction at a time, so that each meets the padding last."""
        steps, ends = torch.arange(int(sizes.max()))[:, None], sizes.cumsum(dim=0)
        is_real = steps < sizes
        places = is_real.flatten().nonzero().squeeze(1)
        start = [rows.new_zeros(1, len(sizes), self.lstm.hidden_size)] * 2
        outputs = []
        orders = ends - sizes + steps, ends - 1 - steps
        for numbers, weights in zip(orders, self.lstm.all_weights, strict=True):
            inputs = rows.index_select(0, (numbers * is_real).flatten()).unflatten(0, numbers.shape)
            # With biases, one layer, no dropout, training, one direction, steps first.
            output, *_ = torch.lstm(inputs, start, (*weights,), True, 1, 0.0, True, False, False)
            outputs.append(output.flatten(0, 1).index_select(0, places[numbers[is_real].argsort()]))
        return torch.cat(outputs, dim=1)


def _open_session(lstm: nn.LSTM) -> Any:
    """With one thread, it has no pool that a fork would lose."""
    import onnxruntime
    from onnx import TensorProto, helper, numpy_helper

    of_input, of_state, *biases = (
        torch.stack(pair).detach().unflatten(1, (4, -1))[:, _ONNX_GATES].flatten(1, 2).numpy()
        for pair in zip(*lstm.all_weights, strict=True)
    )
    weights = {"of_input": of_input, "of_state": of_state, "bias": numpy.hstack(biases)}
    names = ["rows", *weights, "sizes"]
    graph = helper.make_graph(
        [
            helper.make_node(
                "LSTM", names, ["states"], hidden_size=lstm.hidden_size, direction="bidirectional"
            )
        ],
        "lstm",
        [
            helper.make_tensor_value_info("rows", TensorProto.FLOAT, None),
            helper.make_tensor_value_info("sizes", TensorProto.INT32, None),
        ],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    providers = ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=providers)

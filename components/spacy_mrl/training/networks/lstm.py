"""A bidirectional LSTM over sequences of many lengths."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from ...runtime.arrays import Layout
from .layers import take

_MAX_PACKED_STEPS = 16
_ONNX_GATES = [0, 3, 1, 2]
"""torch keeps the input, forget, cell and output gates in that order."""


class BiLstm(nn.Module):
    """Reads the sequences that lie end to end in its input. Each direction has `width` units."""

    def __init__(self, n_inputs: int, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(n_inputs, width, bidirectional=True)
        self.dropout = nn.Dropout()

    def forward(self, rows: Tensor, layout: Layout) -> Tensor:
        if torch.jit.is_tracing():
            return self._trace(rows, layout)
        sizes = layout.lengths.long().cpu()
        # On a CPU, the gradient of packed sequences takes time by the square of their length.
        is_slow = rows.is_cpu and sizes.max() > _MAX_PACKED_STEPS
        return self.dropout((self._read_padded if is_slow else self._read_packed)(rows, sizes))

    def _trace(self, rows: Tensor, layout: Layout) -> Tensor:
        """As ONNX's own operator, which is told each sequence's length."""
        width = self.lstm.hidden_size
        gates = (torch.tensor(_ONNX_GATES)[:, None] * width + torch.arange(width)).flatten()
        of_input, of_state, *biases = (
            torch.stack(pair).index_select(1, gates.to(rows.device))
            for pair in zip(*self.lstm.all_weights, strict=True)
        )
        inputs = take(rows, layout.rows), of_input, of_state, torch.cat(biases, dim=1)
        states = _OnnxLstm.apply(*inputs, layout.lengths, width)
        return take(states.reshape(-1, width), layout.outputs).flatten(1)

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


class _OnnxLstm(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, padded: Tensor, *rest: Any) -> Tensor:
        """Tracing needs just the shape."""
        return padded.new_zeros(padded.shape[0], 2, padded.shape[1], rest[-1])

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        *values, width = inputs
        return graph.op("LSTM", *values, hidden_size_i=width, direction_s="bidirectional")

"""A checkpoint whose layers run in int8, under a head that stays in torch."""

from collections.abc import Sequence

from ...errors import MrlError
from ...runtime.encoder.config import UnsupportedError
from ...runtime.encoder.quantization import quantize, quantize_embeddings
from ...runtime.encoder.session import Runtime
from .checkpoint import TorchCheckpoint


class QuantizedCheckpoint(TorchCheckpoint):
    def _make_runtime(self, layers: Sequence[int], *, int8: bool) -> Runtime:
        try:
            exact = super()._make_runtime(layers, int8=False).stack
        except UnsupportedError as cause:
            raise MrlError(f"{self.name} can't run in int8: {cause}.") from None
        return Runtime(quantize_embeddings(quantize(exact, self.sample_wordpieces())), layers)

"""A checkpoint whose layers run in int8, under a head that stays in torch."""

from functools import cached_property

from ...errors import MrlError
from .checkpoint import Checkpoint
from .onnx.quantise import quantise
from .onnx.runtime import Runtime
from .onnx.stack import Stack, UnsupportedError


class RoundedCheckpoint(Checkpoint):
    @cached_property
    def stack(self) -> Stack:
        try:
            exact = Stack.of(self.network)
            super().check(Runtime(exact, [exact.n_layers]))
        except UnsupportedError as cause:
            raise MrlError(f"{self.tokenizer.name_or_path} can't run in int8: {cause}.") from None
        return quantise(self, exact)

    def check(self, runtime: Runtime) -> None:
        """Its layers were checked before they were rounded."""

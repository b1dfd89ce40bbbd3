"""Layers that work something out from their weights once, and then predict faster with it."""

from collections.abc import Callable
from typing import Any, Self, TypeVar
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn

Value = TypeVar("Value")

# Kept apart from the layers, which are copied and pickled.
_PREPARED: WeakKeyDictionary[nn.Module, Any] = WeakKeyDictionary()


class PreparingLayer(nn.Module):
    def train(self, mode: bool = True) -> Self:
        """Any change to the weights must come with a call of this."""
        _PREPARED.pop(self, None)
        return super().train(mode)

    def is_predicting_on_cpu(self, rows: Tensor) -> bool:
        return rows.is_cpu and not self.training and not torch.is_grad_enabled()

    def prepared(self, prepare: Callable[[], Value]) -> Value:
        if self not in _PREPARED:
            _PREPARED[self] = prepare()
        return _PREPARED[self]

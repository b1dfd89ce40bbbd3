"""Let Thinc's optimizer train torch's parameters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from thinc.api import Optimizer, torch2xp, xp2torch
from torch import nn


@contextmanager
def swapped_weights(
    weights: Mapping[str, nn.Parameter], params: Mapping[Any, Any], owner: int
) -> Iterator[None]:
    """Use the averages that thinc's optimizer keeps, under each owner and name, for a while."""
    own = {name: weight.data for name, weight in weights.items() if (owner, name) in params}
    for name in own:
        weights[name].data = xp2torch(params[owner, name], device=own[name].device)
    try:
        yield
    finally:
        for name, data in own.items():
            weights[name].data = data


def step_weights(optimizer: Optimizer, key: Any, weights: Any, scale: float = 1.0) -> None:
    """Move a parameter by its gradient, which is then dropped."""
    arrays: list[Any] = [torch2xp(weights.data), torch2xp(weights.grad)]
    moved, _ = optimizer(key, *arrays, lr_scale=scale)
    weights.data, weights.grad = xp2torch(moved, device=weights.device), None

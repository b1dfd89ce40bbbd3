"""Train a transformer with the gradients of all the components that read it."""

import ctypes
import hashlib
import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import torch
from thinc.api import Optimizer, torch2xp, xp2torch
from torch import Tensor, nn

from ...runtime.chunks import Chunk

_STEPS_A_TRIM = 4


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


class Tuner:
    """Gives out detached word vectors, gathers their gradients, then runs backward once."""

    def __init__(
        self, network: nn.Module, parameters: Mapping[str, nn.Parameter], owner: int
    ) -> None:
        """An optimizer knows each parameter by `owner` and its name."""
        self._owner = owner
        self._parameters = parameters
        self._n_steps = 0
        for name, parameter in network.named_parameters():
            parameter.requires_grad_(name in parameters)
        self._outputs: dict[Chunk, Tensor] = {}
        self._detached: dict[Chunk, Tensor] = {}

    def get_training_vectors(
        self, chunks: Sequence[Chunk], encode: Callable[[list[Chunk]], list[Tensor]]
    ) -> list[Tensor]:
        if unread := [p for p in dict.fromkeys(chunks) if p not in self._detached]:
            for chunk, vectors in zip(unread, encode(unread), strict=True):
                self._outputs[chunk] = vectors
                self._detached[chunk] = vectors.detach().requires_grad_()
        return [self._detached[chunk] for chunk in chunks]

    def use_params(self, params: Mapping[Any, Any]) -> AbstractContextManager[None]:
        return swapped_weights(self._parameters, params, self._owner)

    def backward(self) -> None:
        gradients = {
            p: detached.grad for p, detached in self._detached.items() if detached.grad is not None
        }
        if gradients:
            torch.autograd.backward([self._outputs[p] for p in gradients], [*gradients.values()])
        self._outputs, self._detached = {}, {}

    def step(self, optimizer: Optimizer, learn_rate_scale: float) -> str | None:
        """Update the weights. Returns a hash that tells this update from any other, if any."""
        self.backward()
        learnt: dict[str, Any] = {n: p for n, p in self._parameters.items() if p.grad is not None}
        digest = hashlib.sha256()
        for name, parameter in learnt.items():
            step_weights(optimizer, (self._owner, name), parameter, learn_rate_scale)
            if parameter.ndim == 1:
                digest.update(parameter.data.cpu().numpy().data)
        self._n_steps += 1
        if self._n_steps % _STEPS_A_TRIM == 0:
            _trim_heap()
        return digest.hexdigest() if learnt else None


def _trim_heap() -> None:
    """Batches of ever new shapes leave gigabytes of holes in glibc's heap, which it would keep."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

"""Bring an encoder's vectors to one scale."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_MIN_DEVIATION = 0.02


class Standardiser(nn.Module):
    """Gives each of the encoder's dimensions mean 0 and variance 1 on the training data.

    A few dimensions are huge and nearly constant, above all in XLM-R. Unscaled, they drown the
    others, and dropout turns them into noise.
    """

    mean: Tensor
    deviation: Tensor

    def __init__(self, shape: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(*shape))
        self.register_buffer("deviation", torch.ones(*shape))

    def fit(self, vectors: Tensor) -> None:
        deviation, mean = torch.std_mean(vectors.to(self.mean), dim=0, correction=0)
        self.mean, self.deviation = mean, deviation.clamp(min=_MIN_DEVIATION)

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean) / self.deviation


def fit_standardisers(network: nn.Module, vectors: Tensor) -> None:
    for module in network.modules():
        if isinstance(module, Standardiser):
            module.fit(vectors)


def share_standardisers(old: nn.Module, new: nn.Module) -> None:
    """All of a network's are fitted alike, so layers that it gains can take the same."""
    fitted = next((module for module in old.modules() if isinstance(module, Standardiser)), None)
    for module in new.modules():
        if fitted and isinstance(module, Standardiser):
            module.load_state_dict(fitted.state_dict())

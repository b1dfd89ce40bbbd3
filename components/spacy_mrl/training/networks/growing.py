"""Give a trained network more classes to choose from, without changing what it predicts."""

import torch
from torch import Tensor, nn

_UNLIKELY = 8.0


class OutputLayer(nn.Linear):
    """A score for each class. New classes come last."""

    def __init__(self, n_inputs: int, n_classes: int, *, default: int | None = None) -> None:
        super().__init__(n_inputs, n_classes)
        self.default = default
        self.n_loaded = n_classes
        """How many classes it had when it was made or loaded."""

    @torch.no_grad()
    def hold_back(self, n_known: int) -> None:
        """Score each new class far below the default one, or else as the mean of those known."""
        like, margin = (slice(n_known), 0) if self.default is None else ([self.default], _UNLIKELY)
        self.weight[n_known:] = self.weight[like].mean(dim=0)
        self.bias[n_known:] = self.bias[like].mean() - margin


def inherit_weights(smaller: nn.Module, larger: nn.Module) -> None:
    learnt, grown = smaller.state_dict(), larger.state_dict()
    for name, weights in learnt.items():
        overlay(grown[name], weights)
    earlier = dict(smaller.named_modules())
    for name, layer in larger.named_modules():
        if isinstance(layer, OutputLayer):
            old = earlier.get(name)
            layer.hold_back(old.out_features if old else 1)
            layer.n_loaded = old.n_loaded if old else 0


def overlay(larger: Tensor, smaller: Tensor) -> Tensor:
    """Write one over the first rows and columns of the other."""
    larger[tuple(map(slice, smaller.shape))] = smaller
    return larger

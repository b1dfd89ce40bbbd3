"""Least squares from a sublayer's channels to its output: whom to drop, and how to make up."""

from typing import NamedTuple

import torch
from torch import Tensor

_RIDGE = 0.01
"""As a share of the mean variance. It holds the weights of rare channels near their old values."""
_N_ROUNDS = 48
"""Neurons are dropped in about this many rounds, each of which costs a product of matrices."""


class Cut(NamedTuple):
    """Some channels to drop, after all those of the earlier cuts."""

    channels: Tensor
    harm: float
    """The squared error that this adds, once the other channels have made up what they can."""


def rank_cuts(covariance: Tensor, weights: Tensor, unit_size: int) -> list[Cut]:
    """All units but the last few, least needed first. `weights` has a row a channel.

    This is Optimal Brain Surgeon (Hassibi and Stork, 1992), for whole units.
    """
    inverse = torch.linalg.inv(_add_ridge(covariance)[0].double()).float()
    channels, cuts = torch.arange(len(weights)), []
    size = unit_size * max(len(weights) // unit_size // _N_ROUNDS, 1)
    while len(channels) > size:
        units = torch.arange(len(channels)).view(-1, unit_size)
        blocks, own = inverse[units[:, :, None], units[:, None]], weights[units]
        order = units[(torch.linalg.solve(blocks, own) * own).sum(dim=(1, 2)).argsort()].flatten()
        dropped, kept = order[:size], order[size:]
        rows = inverse[dropped]
        moved, coupling = torch.linalg.inv(rows[:, dropped]), rows[:, kept]
        change = moved @ weights[dropped]
        cuts.append(Cut(channels[dropped], float((change * weights[dropped]).sum())))
        weights = weights[kept] - coupling.T @ change
        inverse = inverse[kept[:, None], kept] - coupling.T @ (moved @ coupling)
        channels = channels[kept]
    return cuts


def refit(
    activations: Tensor, targets: Tensor, shares: Tensor, old: Tensor
) -> tuple[Tensor, Tensor]:
    """The weights and bias that best give the targets. `shares` says how much each row counts."""
    shares = shares / shares.sum()
    mean, target_mean = shares @ activations, shares @ targets
    centred = activations - mean
    weighted = centred.T * shares
    covariance, ridge = _add_ridge(weighted @ centred)
    moments = weighted @ (targets - target_mean) + ridge * old.T
    weights = torch.linalg.solve(covariance.double(), moments.double()).float().T
    return weights, target_mean - weights @ mean


def _add_ridge(covariance: Tensor) -> tuple[Tensor, Tensor]:
    ridge = (_RIDGE * covariance.diagonal().mean()).clamp(min=1e-12)
    return covariance + ridge * torch.eye(len(covariance)), ridge

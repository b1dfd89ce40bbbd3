"""An encoder of BERT's shape as a row of sublayers, each made of units that can be taken out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from ....runtime.encoder.config import Config
from ....runtime.encoder.stack import (
    ATTENTION_NORM,
    ATTENTION_OUTPUT,
    FEED_FORWARD_IN,
    FEED_FORWARD_OUT,
    name_modules,
)


@dataclass(eq=False)
class Sublayer(ABC):
    """It gives `norm(output(activate(rows)) + rows)`, with a row a wordpiece and no padding."""

    inputs: list[nn.Linear]
    output: nn.Linear
    norm: nn.LayerNorm
    unit_size: int
    """How many of the activations, or channels, one unit has."""

    @abstractmethod
    def activate(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        """`lengths` are those of the sequences that lie end to end in `rows`."""

    @property
    def weights_a_channel(self) -> int:
        return (len(self.inputs) + 1) * self.output.out_features

    def keep(self, channels: Tensor, weights: Tensor, bias: Tensor) -> None:
        """Give these new output weights, and the others zeros, which tuning can't bring back."""
        is_kept = torch.zeros(self.output.in_features).index_fill(0, channels, 1)
        for matrix in self.inputs:
            matrix.weight.data = matrix.weight * is_kept[:, None]
            matrix.bias.data = matrix.bias * is_kept
        self.output.weight.data = torch.zeros_like(self.output.weight).index_copy(
            1, channels, weights
        )
        self.output.bias.data = bias


class _Attention(Sublayer):
    """A unit is a head."""

    def activate(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        parts = (
            matrix(rows).unflatten(1, (-1, self.unit_size)).transpose(0, 1).split(lengths, dim=1)
            for matrix in self.inputs
        )
        attended = torch.cat(list(map(scaled_dot_product_attention, *parts)), dim=1)
        return attended.transpose(0, 1).flatten(1)


class _FeedForward(Sublayer):
    """A unit is a neuron."""

    def activate(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        return gelu(self.inputs[0](rows))


def list_sublayers(network: Any) -> list[Sublayer]:
    """Two a layer, from the lowest up."""
    config = Config.read(network.config.to_dict())
    paths = name_modules(config)
    head_size = config.hidden_size // config.num_attention_heads
    sublayers: list[Sublayer] = []
    for layer in range(config.num_hidden_layers):
        own = {
            name.partition(".")[2]: network.base_model.get_submodule(path)
            for name, path in paths.items()
            if name.startswith(f"{layer}.")
        }
        attending = [own["query"], own["key"], own["value"]]
        sublayers += [
            _Attention(attending, own[ATTENTION_OUTPUT], own[ATTENTION_NORM], head_size),
            _FeedForward([own[FEED_FORWARD_IN]], own[FEED_FORWARD_OUT], own["norm"], 1),
        ]
    return sublayers

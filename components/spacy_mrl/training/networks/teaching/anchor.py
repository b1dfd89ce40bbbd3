"""A Gaussian prior on a network's weights, centred on what they were before it was taught."""

from collections.abc import Mapping

from torch import Tensor, nn

from ..growing import OutputLayer, overlay
from ..word_inputs import HashedWords

Precisions = Mapping[Tensor, Tensor | float]
"""One over the variance of the prior, for a parameter or for each of its rows."""

_SPREAD = 0.05
"""How far a trained weight is expected to move."""
_LOCAL_SPREAD = 1.5
"""The same for one that bears on few words: a word's own embedding, or a new class."""


class Anchor:
    def __init__(self) -> None:
        self._centres: dict[str, Tensor] = {}

    def pull(self, network: nn.Module, precisions: Precisions, n_words: int) -> None:
        """Add the prior's gradient to that of a word's mean loss, in data of this many words.

        So the less data there is, the less the weights move, however many steps they take.
        """
        for name, weights in network.named_parameters():
            if weights.grad is not None and weights in precisions:
                shift = weights.detach() - self._find_centre(name, weights)
                weights.grad += shift.mul_(precisions[weights] / max(n_words, 1))

    def _find_centre(self, name: str, weights: Tensor) -> Tensor:
        """Each weight is centred where it is first met."""
        if name not in self._centres:
            self._centres[name] = weights.detach().clone()
        elif self._centres[name].shape != weights.shape:
            self._centres[name] = overlay(weights.detach().clone(), self._centres[name])
        return self._centres[name]


def list_trained_precisions(network: nn.Module) -> Precisions:
    """A new tag or relation is nearly free. A new entity label is the adapter's to learn."""
    precisions: dict[Tensor, Tensor | float] = {
        weights: _SPREAD**-2
        for name, weights in network.named_parameters()
        if ".adapter." not in name
    }
    for layer in network.modules():
        if isinstance(layer, HashedWords):
            precisions[layer.rows.weight] = _LOCAL_SPREAD**-2
        elif isinstance(layer, OutputLayer) and layer.default is None:
            by_class = layer.bias.new_full(layer.bias.shape, _SPREAD**-2)
            by_class[layer.n_loaded :] = _LOCAL_SPREAD**-2
            precisions |= {layer.bias: by_class, layer.weight: by_class[:, None]}
    return precisions

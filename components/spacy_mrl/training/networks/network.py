"""What a trainable network must offer.

Its stages are the methods that its predictor runs by name, from tensors to tensors. Its losses
call the same ones, and each is exported as a graph.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

import numpy
import torch
from torch import Tensor, nn

from ...runtime.predictor import Predictor, Spec
from ...runtime.samples import Sample
from .growing import inherit_weights
from .standardiser import share_standardisers


class Network(nn.Module):
    predictor_class: ClassVar[type[Predictor]]

    def __init__(self, predictor: Any) -> None:
        super().__init__()
        self.predictor = predictor

    @property
    def spec(self) -> Spec:
        return self.predictor.spec

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Any], lang: str) -> Spec:
        """The spec for these training words."""
        raise NotImplementedError

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        """The loss summed over the words."""
        raise NotImplementedError

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        """The same, for samples with `used_labels`."""
        raise NotImplementedError

    def list_entity_tags(self, gold: Sequence[Any]) -> list[Sequence[str]]:
        """Those of each word or segment that it is to learn, the outermost first."""
        return []

    def extend_spec(self, gold: Sequence[Any]) -> Spec:
        """The changes to the spec that give the network the tags or relations that it lacks."""
        return {}

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        """New layers, by their names, in the place of those that these keys of the spec size."""
        raise NotImplementedError

    def grow(self, changes: Spec) -> None:
        """Take a larger spec. It keeps its weights, and predicts as before."""
        self.predictor.spec = self.spec | changes
        self.predictor.grow(changes)
        for name, larger in self.remake_outputs(changes).items():
            if larger:
                larger.to(self.device).train(self.training)
                inherit_weights(getattr(self, name) or nn.Module(), larger)
                share_standardisers(self, larger)
                setattr(self, name, larger)

    def to_tensors(self, inputs: Any) -> Any:
        device = self.device
        return map_leaves(lambda array: torch.as_tensor(array, device=device), inputs)

    def join_vectors(self, samples: Sequence[Sample]) -> Tensor | None:
        """With their gradients, if the encoder is being tuned."""
        if samples[0].vectors is None:
            return None
        return torch.cat([torch.as_tensor(sample.vectors) for sample in samples]).to(self.device)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Within a training step, compute as in prediction."""
        self.eval()
        with torch.no_grad():
            yield
        self.train()


def map_leaves(function: Any, inputs: Any) -> Any:
    """In the order of `list_leaves`."""
    if isinstance(inputs, numpy.ndarray | Tensor):
        return function(inputs)
    if inputs is None:
        return None
    mapped = [map_leaves(function, value) for value in inputs]
    return inputs._make(mapped) if hasattr(inputs, "_make") else tuple(mapped)

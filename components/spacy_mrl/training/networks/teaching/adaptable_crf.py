"""The CRF of a network's outermost entities, with the adapter that a user's labels give it."""

from collections.abc import Collection, Sequence
from typing import cast

import torch
from torch import Tensor

from ....runtime.predictor import Spec
from ..crf import BARRED, EntityCrf
from .adapter import EntityAdapter, Reading

_NEW_LABEL_TEMPERATURE = 2.0
"""A network is sure that the words of a label that it never had are outside any entity."""
_MISTAKE_COST = 3.0
"""The most that a word adds to the loss of the general part, unless its label is new."""


class AdaptableCrf(EntityCrf):
    def __init__(self, spec: Spec, n_inputs: int) -> None:
        super().__init__(n_inputs, spec["entity_labels"])
        self.adapter = EntityAdapter(spec, n_inputs) if "adapted_labels" in spec else None

    def forward(self, reading: Reading) -> Tensor:
        """The scores of the tags."""
        scores = self.emit(reading.states)
        return scores + self.adapter(reading).sum(dim=0) if self.adapter else scores

    def adapter_loss(
        self, reading: Reading, gold: Sequence[Sequence[str]], used: Collection[str]
    ) -> Tensor:
        """The general part learns as if there were no memory, which then mends what is left."""
        adapter = cast(EntityAdapter, self.adapter)
        general, memory = adapter(reading, learning=used)
        scores = self.emit(reading.states).detach() + general
        is_wrong = self.mark_wrong(gold, used)
        costs = [BARRED if t[2:] in adapter.new_labels else -_MISTAKE_COST for g in gold for t in g]
        temperature = 1.0 if adapter.new_labels.isdisjoint(used) else _NEW_LABEL_TEMPERATURE
        return self.compare_paths(
            torch.cat([scores / temperature, scores.detach() + memory]),
            torch.cat([is_wrong * scores.new_tensor(costs)[:, None], is_wrong * BARRED]),
            self.transitions.detach(),
            list(map(len, gold)) * 2,
        )

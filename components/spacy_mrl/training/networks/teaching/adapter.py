"""What a trained network learns from a user's entity labels: corrections to its CRF's scores.

The network itself stays as it is. Each label has corrections of its own, so one that the user's
data doesn't have keeps its scores. They come in two parts:

- The memory knows words and pairs of words. It learns whatever the data says of them.
- The general part is linear in a word's letters, neighbours and states. It stays near zero until
  there is enough data, and is not moved far by a mistake that the network is sure of.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn

from ....runtime.phrases import N_BUCKETS, Phrases
from ....runtime.predictor import Spec
from ..layers import take
from ..standardiser import Standardiser
from .experience import Experience

_N_SCORES = 5
"""One for a label's four tags together, and one for each."""

# A feature's weight is how far it is expected to move a score.
_MEMORY_WEIGHT = 2.0
_SPELLING_WEIGHTS = (2.0, 1.0, 0.5, 0.5, 0.5, 0.5)
_STATE_WEIGHT, _NEIGHBOUR_WEIGHT, _VECTOR_WEIGHT = 1.2, 0.7, 1.5

# Adam moves every parameter at about one pace. These make that pace suit a few hundred steps.
_SPARSE_GAIN, _DENSE_GAIN = 15.0, 3.5


class Reading(NamedTuple):
    """What a network has made of some words or segments."""

    states: Tensor
    vectors: Tensor | None
    """The encoder's, with a row a word."""
    owners: Tensor | None
    """The word of each segment."""
    phrases: Phrases | None


class _LabelAdapter(nn.Module):
    def __init__(self, n_inputs: int) -> None:
        super().__init__()
        self.memory = nn.Parameter(torch.zeros(N_BUCKETS, _N_SCORES))
        self.by_spelling = nn.Parameter(torch.zeros(N_BUCKETS, _N_SCORES))
        self.by_state = nn.Parameter(torch.zeros(n_inputs, _N_SCORES))

    def forward(self, phrases: Phrases, states: Tensor) -> Tensor:
        """The general part and the memory, as (part, word, tag)."""
        weights = torch.tensor(_SPELLING_WEIGHTS, device=states.device)[:, None]
        spelling = (take(self.by_spelling, phrases.spelling) * weights).sum(dim=1)
        memory = (take(self.memory, phrases.memory) * phrases.is_remembered[:, :, None]).sum(dim=1)
        general = _SPARSE_GAIN * spelling + states @ self.by_state
        scores = torch.stack([general, _SPARSE_GAIN * _MEMORY_WEIGHT * memory])
        return scores[:, :, :1] + scores[:, :, 1:]


class EntityAdapter(nn.Module):
    def __init__(self, spec: Spec, state_width: int) -> None:
        super().__init__()
        self.labels: list[str] = spec["adapted_labels"]
        self._all_labels: list[str] = spec["entity_labels"]
        first_labels: Any = spec.get("first_labels", self._all_labels)
        self.new_labels = set(self._all_labels) - set(first_labels)
        shape = spec["vector_shape"]
        self.standardise = Standardiser(shape) if shape else None
        n_inputs = 3 * state_width + (shape[1] if shape else 0)
        self.by_label = nn.ModuleList(_LabelAdapter(n_inputs) for _ in self.labels)

    def forward(self, reading: Reading, learning: Collection[str] = ()) -> Tensor:
        """What each part adds to each tag's score. Only the `learning` labels get gradients."""
        states, learnt = self._describe_states(reading), {}
        for label, adapter in zip(self.labels, self.by_label, strict=True):
            with torch.set_grad_enabled(label in learning):
                learnt[label] = adapter(reading.phrases, states)
        nothing = torch.zeros_like(learnt[self.labels[0]])
        scores = dict.fromkeys(self._all_labels, nothing) | learnt
        return torch.cat([nothing[:, :, :1], *scores.values()], dim=2)

    def list_precisions(self, experience: Experience) -> Iterator[tuple[Tensor, float]]:
        """Those of each parameter's prior."""
        adapters = cast(Iterable[_LabelAdapter], self.by_label)
        for label, adapter in zip(self.labels, adapters, strict=True):
            if label in self.new_labels:
                # Trusted at once, the states would find whatever stands where a few mentions do.
                variety = _rise(len(experience.word_types), half_at=300)
                of_spelling, of_state = 3 + 2 * variety, 0.75 + 4.25 * variety
            else:
                of_spelling = of_state = 2.5 * _rise(1 + experience.mentions[label], half_at=120)
            yield adapter.memory, _SPARSE_GAIN**2
            yield adapter.by_spelling, (_SPARSE_GAIN / of_spelling) ** 2
            yield adapter.by_state, (_DENSE_GAIN / of_state) ** 2

    def _describe_states(self, reading: Reading) -> Tensor:
        states = nn.functional.normalize(reading.states.detach(), dim=1)
        assert reading.phrases
        neighbours = take(nn.functional.pad(states, (0, 0, 1, 0)), reading.phrases.neighbours)
        parts = [_STATE_WEIGHT * states, _NEIGHBOUR_WEIGHT * neighbours.flatten(1)]
        if self.standardise and reading.vectors is not None:
            mean = self.standardise(reading.vectors.detach().float()).mean(dim=1)
            rows = _VECTOR_WEIGHT * nn.functional.normalize(mean, dim=1)
            parts.append(rows if reading.owners is None else take(rows, reading.owners))
        return _DENSE_GAIN * torch.cat(parts, dim=1)


def _rise(count: int, *, half_at: int) -> float:
    """From 0 towards 1, slowly at first."""
    return count**2 / (count**2 + half_at**2)

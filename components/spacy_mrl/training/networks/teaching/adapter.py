"""What a trained network learns from a user's entity labels: corrections to its CRF's scores.

The network itself stays as it is. Each label has corrections of its own, so one that the user's
data doesn't have keeps its scores. They come in two parts:

- The memory knows words and pairs of words. It learns whatever the data says of them.
- The general part is linear in a word's letters, neighbours and states. It stays near zero until
  there is enough data, and is not moved far by a mistake that the network is sure of.
"""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy
import torch
from spacy.lang.lex_attrs import word_shape
from torch import Tensor, nn

from ....characters import fold_case
from ..layers import cut_up, place_rows
from ..standardiser import Standardiser
from .experience import Experience

_N_BUCKETS = 2**14
_N_SCORES = 5
"""One for a label's four tags together, and one for each."""

# A feature's weight is how far it is expected to move a score.
_MEMORY_WEIGHT = 2.0
_MIN_REMEMBERED_LETTERS = 3
"""A shorter word is so common that it is remembered only beside another."""
_SPELLING_WEIGHTS = (2.0, 1.0, 0.5, 0.5, 0.5, 0.5)
"""Of the word, its start, its end, its shape, and the words before and after it."""
_STATE_WEIGHT, _NEIGHBOUR_WEIGHT, _VECTOR_WEIGHT = 1.2, 0.7, 1.5

# Adam moves every parameter at about one pace. These make that pace suit a few hundred steps.
_SPARSE_GAIN, _DENSE_GAIN = 15.0, 3.5


@dataclass(frozen=True)
class Reading:
    """What a network has made of the words or segments of some sequences, end to end."""

    forms: Sequence[str]
    lengths: Sequence[int]
    states: Tensor
    vectors: Sequence[Tensor]
    """The encoder's for each sequence, with a row a word."""
    sizes: Sequence[int] = (1,)
    """How many segments each word has, or all of them have."""


class _Bags(NamedTuple):
    """Hashed features and their weights, with a row a word."""

    buckets: Tensor
    weights: Tensor

    def add_up(self, table: Tensor) -> Tensor:
        return nn.functional.embedding_bag(
            self.buckets, table, mode="sum", per_sample_weights=self.weights
        )


class _LabelAdapter(nn.Module):
    def __init__(self, n_inputs: int) -> None:
        super().__init__()
        self.memory = nn.Parameter(torch.zeros(_N_BUCKETS, _N_SCORES))
        self.by_spelling = nn.Parameter(torch.zeros(_N_BUCKETS, _N_SCORES))
        self.by_state = nn.Parameter(torch.zeros(n_inputs, _N_SCORES))

    def forward(self, phrases: _Bags, spelling: _Bags, states: Tensor) -> Tensor:
        """The general part and the memory, as (part, word, tag)."""
        general = spelling.add_up(self.by_spelling) + states @ self.by_state
        scores = torch.stack([general, phrases.add_up(self.memory)])
        return scores[:, :, :1] + scores[:, :, 1:]


class EntityAdapter(nn.Module):
    def __init__(self, spec: dict[str, Any], state_width: int) -> None:
        super().__init__()
        self.labels: list[str] = spec["adapted_labels"]
        self._all_labels: list[str] = spec["entity_labels"]
        self.new_labels = set(self._all_labels) - set(spec.get("first_labels", self._all_labels))
        shape = spec["vector_shape"]
        self.standardise = Standardiser(shape) if shape else None
        n_inputs = 3 * state_width + (shape[1] if shape else 0)
        self.by_label = nn.ModuleList(_LabelAdapter(n_inputs) for _ in self.labels)

    def forward(self, reading: Reading, learning: Collection[str] = ()) -> Tensor:
        """What each part adds to each tag's score. Only the `learning` labels get gradients."""
        features = *_hash_words(reading), self._describe_states(reading)
        nothing = reading.states.new_zeros(2, len(reading.forms), _N_SCORES - 1)
        scores = dict.fromkeys(self._all_labels, nothing)
        for label, adapter in zip(self.labels, self.by_label, strict=True):
            with torch.set_grad_enabled(label in learning):
                scores[label] = adapter(*features)
        return torch.cat([nothing[:, :, :1], *scores.values()], dim=2)

    def list_precisions(self, experience: Experience) -> Iterator[tuple[nn.Parameter, float]]:
        """Those of each parameter's prior."""
        for label, adapter in zip(self.labels, self.by_label, strict=True):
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
        _, steps = place_rows(numpy.array(reading.lengths))
        has_previous = torch.from_numpy(steps > 0).to(states)[:, None]
        previous, following = states.roll(1, 0) * has_previous, (states * has_previous).roll(-1, 0)
        parts = [
            _STATE_WEIGHT * states,
            _NEIGHBOUR_WEIGHT * previous,
            _NEIGHBOUR_WEIGHT * following,
        ]
        if self.standardise:
            vectors = self.standardise(torch.cat(list(reading.vectors)).detach().to(states))
            mean = nn.functional.normalize(vectors.mean(dim=1), dim=1)
            sizes = torch.tensor(reading.sizes, device=mean.device)
            parts.append(_VECTOR_WEIGHT * mean.repeat_interleave(sizes, dim=0))
        return _DENSE_GAIN * torch.cat(parts, dim=1)


def _rise(count: int, *, half_at: int) -> float:
    """From 0 towards 1, slowly at first."""
    return count**2 / (count**2 + half_at**2)


def _hash_words(reading: Reading) -> tuple[_Bags, _Bags]:
    """The features of the memory, and those of the general part."""
    phrases, spelling = [], []
    for forms in cut_up(tuple(reading.forms), reading.lengths):
        pairs = list(pairwise(["", *map(fold_case, forms), ""]))
        for form, (before, word), (_, after) in zip(forms, pairs, pairs[1:], strict=False):
            phrases.append(_hash(form, f"{before} {word}", f"{word} {after}"))
            spelling.append(_hash(word, word[:4], word[-3:], word_shape(form), before, after))
    like = reading.states
    is_kept = [[len(form) >= _MIN_REMEMBERED_LETTERS, True, True] for form in reading.forms]
    weights = _MEMORY_WEIGHT * like.new_tensor(is_kept)
    spelling_weights = like.new_tensor(_SPELLING_WEIGHTS).repeat(len(spelling), 1)
    return (
        _Bags(torch.tensor(phrases, device=like.device), _SPARSE_GAIN * weights),
        _Bags(torch.tensor(spelling, device=like.device), _SPARSE_GAIN * spelling_weights),
    )


def _hash(*features: str) -> list[int]:
    return [
        zlib.crc32(f"{kind}{feature}".encode(errors="replace")) % _N_BUCKETS
        for kind, feature in enumerate(features)
    ]

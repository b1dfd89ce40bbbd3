"""A linear-chain CRF over BIOSE tags, in which an ill-formed sequence has no probability."""

from collections.abc import Collection, Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...doc.biose import ill_formed
from ...runtime.entity_tags import OUTSIDE, EntityTags
from .growing import OutputLayer

# Finite, so that a sum over barred paths alone still has a gradient.
BARRED = -1e6
_TINY = 1e-200


class EntityCrf(nn.Module):
    allowed: Tensor

    def __init__(self, n_inputs: int, labels: Sequence[str]) -> None:
        super().__init__()
        tags = EntityTags(labels)
        self.tags = tags.names
        self.emit = OutputLayer(n_inputs, len(self.tags), default=OUTSIDE)
        self.transitions = nn.Parameter(torch.zeros(len(self.tags), len(self.tags)))
        self.register_buffer("allowed", torch.tensor(tags.allowed), persistent=False)

    def loss(
        self, emissions: Tensor, gold: Sequence[Sequence[str]], used: Collection[str] | None = None
    ) -> Tensor:
        """Negative log-likelihood."""
        penalties = self.mark_wrong(gold, used) * BARRED
        return self.compare_paths(emissions, penalties, self.transitions, list(map(len, gold)))

    def mark_wrong(self, gold: Sequence[Sequence[str]], used: Collection[str] | None) -> Tensor:
        """The tags that the gold rules out for each word. One that is "" or ill-formed has none.

        If the gold has only the `used` labels, a word that is outside may have any other.
        """
        device = self.allowed.device
        known = torch.tensor([i for tags in gold for i in self._number(tags)], device=device)
        is_unused = [used is not None and tag[2:] not in used for tag in self.tags]
        is_open = (known[:, None] == OUTSIDE) & known.new_tensor(is_unused).bool()
        columns = torch.arange(len(self.tags), device=device)
        return (known[:, None] >= 0) & (known[:, None] != columns) & ~is_open

    def compare_paths(
        self, emissions: Tensor, penalties: Tensor, transitions: Tensor, lengths: list[int]
    ) -> Tensor:
        """How much the penalties lower the log of the weight of each sequence's paths, summed."""
        both = torch.cat([emissions, emissions + penalties])
        everything, right = self._log_sum(both, transitions, lengths * 2).chunk(2)
        return (everything - right).sum().float().to(emissions.device)

    def _log_sum(
        self, flat_emissions: Tensor, transitions: Tensor, lengths: Sequence[int]
    ) -> Tensor:
        """The log of the summed weights of each sequence's paths: the forward algorithm."""
        # A matrix product a step is far faster than logsumexp. Doubles give it the range it needs.
        device = _device_with_doubles(flat_emissions.device)
        emissions, is_real = _pad(flat_emissions.to(device).double(), lengths)
        transitions = transitions.masked_fill(~self.allowed, BARRED).to(device).double()
        weights = transitions.exp()
        first, *rest = emissions.unbind()
        scores = transitions[OUTSIDE] + first
        for emitted, real in zip(rest, is_real[1:], strict=True):
            top = scores.detach().amax(dim=1, keepdim=True)
            reached = ((scores - top).exp() @ weights).clamp(min=_TINY).log() + top
            scores = torch.where(real, reached + emitted, scores)
        return (scores + transitions[:, OUTSIDE]).logsumexp(dim=1)

    def _number(self, tags: Sequence[str]) -> list[int]:
        unsound = set(ill_formed(tags))
        return [self.tags.index(t) if t and i not in unsound else -1 for i, t in enumerate(tags)]


def _device_with_doubles(device: torch.device) -> torch.device:
    """Apple's GPUs have none."""
    return torch.device("cpu") if device.type == "mps" else device


def _pad(flat: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Rows as (step, sequence, tag), and which steps are not padding."""
    padded = pad_sequence(list(flat.split(list(lengths))))
    steps = torch.arange(len(padded), device=flat.device)
    return padded, (steps[:, None] < steps.new_tensor(lengths))[:, :, None]

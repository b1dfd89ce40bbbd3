"""Tag morphemes with a POS, a treebank tag and features, as one choice."""

import torch
from torch import Tensor, nn

from ....runtime.morphemes.tags import Counts, TagTable
from ..growing import OutputLayer
from ..layers import take


class Tagger(nn.Module):
    """A combination's score adds up those of its parts, so a rare one learns from the others."""

    parts: Tensor
    same_pos: Tensor

    def __init__(self, table: TagTable, n_inputs: int) -> None:
        super().__init__()
        self.register_buffer("parts", torch.tensor(table.parts), persistent=False)
        self.register_buffer("same_pos", torch.tensor(table.same_pos), persistent=False)
        n_choices, self.n_parts = table.parts.shape
        self.by_part = nn.Linear(n_inputs, self.n_parts)
        self.by_whole = OutputLayer(n_inputs, n_choices)
        self.trust = nn.Linear(n_inputs, 1)

    def forward(self, states: Tensor, counts: Counts) -> Tensor:
        """The choices that the treebank gives a form gain what the network trusts it by."""
        weight = self.by_whole.weight + self.parts @ self.by_part.weight
        scores = nn.functional.linear(
            states, weight, self.by_whole.bias + self.parts @ self.by_part.bias
        )
        cells, trust = counts.rows * len(self.parts) + counts.choices, self.trust(states)
        trusted = scores.flatten().scatter_add(0, cells, take(trust, counts.rows).flatten())
        return trusted.view(-1, len(self.parts))

    def choose(self, scores: Tensor) -> Tensor:
        """The likeliest POS over all its combinations, then the likeliest of those."""
        chances = scores.softmax(dim=1)
        best_pos = (chances @ self.same_pos).argmax(dim=1)
        return (chances * take(self.same_pos.T, best_pos)).argmax(dim=1)

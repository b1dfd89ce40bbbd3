"""What a stored network of version 2 has learnt from entity labels alone. No new one gets it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from ..layers import N_PLACES, PLACE_WIDTH, place_segments
from ..lstm import BiLstm
from ..network import Sample
from ..word_inputs import WordInput

_WIDTH = 128


class EntityReader(nn.Module):
    """Adds to each segment's state what it finds in the words."""

    def __init__(self, spec: dict[str, Any], state_width: int) -> None:
        super().__init__()
        self.words = WordInput(spec, 2 * _WIDTH)
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        self.dropout = nn.Dropout()
        self.context = BiLstm(state_width + 2 * _WIDTH + PLACE_WIDTH, _WIDTH)
        self.output = nn.Linear(2 * _WIDTH, state_width, bias=False)

    def forward(
        self, samples: Sequence[Sample], states: Tensor, sizes: list[int], lengths: list[int]
    ) -> Tensor:
        """`sizes` counts the segments of each word, and `lengths` those of each sample."""
        owners, places = place_segments(sizes, states.device)
        words = self.words([replace(s, vectors=s.vectors.detach()) for s in samples])[owners]
        inputs = self.dropout(torch.cat([states, words, self.places(places)], dim=1))
        return states + self.output(self.context(inputs, lengths) + words)

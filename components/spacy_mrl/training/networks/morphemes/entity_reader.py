"""What a stored network of version 2 has learnt from entity labels alone. No new one gets it."""

import torch
from torch import Tensor, nn

from ....runtime.arrays import N_PLACES
from ....runtime.morphemes.labelling import SegmentFeatures
from ....runtime.predictor import Spec
from ..layers import PLACE_WIDTH, take
from ..lstm import BiLstm
from ..word_inputs import WordInput

_WIDTH = 128


class EntityReader(nn.Module):
    """Adds to each segment's state what it finds in the words."""

    def __init__(self, spec: Spec, state_width: int) -> None:
        super().__init__()
        self.words = WordInput(spec, 2 * _WIDTH)
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        self.context = BiLstm(state_width + 2 * _WIDTH + PLACE_WIDTH, _WIDTH)
        self.output = nn.Linear(2 * _WIDTH, state_width, bias=False)

    def forward(self, states: Tensor, vectors: Tensor | None, features: SegmentFeatures) -> Tensor:
        words = take(self.words(vectors, features.parts), features.owners.words)
        inputs = torch.cat([states, words, self.places(features.owners.places)], dim=1)
        return states + self.output(self.context(inputs, features.layout) + words)

"""Tag whole tokens with entities."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ..doc.biose import tag_labels
from .crf import EntityCrf
from .layers import SpellingEncoder, TokenReader
from .network import Network, Sample


class EntityNetwork(Network):
    """Its value for a word is a BIOSE tag."""

    def __init__(self, spec: dict[str, Any], *, width: int, spelling_width: int) -> None:
        super().__init__(spec)
        self.reader = TokenReader(spec, width, spelling_width)
        self.entities = EntityCrf(self.reader.n_outputs, spec["entity_labels"])

    @staticmethod
    def learn_spec(words: Sequence[str], gold: Sequence[str]) -> dict[str, Any]:
        return {"characters": SpellingEncoder.learn(words), "entity_labels": tag_labels(gold)}

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        states, _ = self.reader(samples)
        return self.entities.loss(states, [sample.gold for sample in samples])

    def predict(self, samples: Sequence[Sample]) -> list[str]:
        states, _ = self.reader(samples)
        paths = self.entities.predict(states, [len(sample.words) for sample in samples])
        return [tag for path in paths for tag in path]

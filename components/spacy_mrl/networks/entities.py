"""Tag tokens or segments with entities, and with those nested inside them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy
import torch
from torch import Tensor, nn

from ..doc.biose import tag_labels
from .crf import EntityCrf
from .gazetteer import Gazetteer
from .layers import SpellingEncoder
from .nesting import InnerTagger
from .network import Network, Sample
from .word_inputs import TokenReader

Tags = tuple[str, ...]


class EntityNetwork(Network):
    """Its value for a word is a BIOSE tag for each layer of entities, the outermost first."""

    def __init__(self, spec: dict[str, Any], n_inputs: int) -> None:
        super().__init__(spec)
        self.entities = EntityCrf(n_inputs, spec["entity_labels"])
        self.n_layers = spec.get("n_layers", 1)
        self.inner = InnerTagger(n_inputs, spec["entity_labels"]) if self.n_layers > 1 else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Tags]) -> dict[str, Any]:
        return {
            "characters": SpellingEncoder.learn(words),
            "entity_labels": tag_labels(tag for tags in gold for tag in tags),
            "n_layers": max(map(len, gold)),
        }

    def read(self, samples: Sequence[Sample]) -> Tensor:
        """States as (reader, word, width). Each reader learns alone, and they predict together."""
        raise NotImplementedError

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        states = self.read(samples)
        outermost = [[tags[0] for tags in sample.gold] for sample in samples]
        loss = self.entities.loss(states.flatten(0, 1), outermost * len(states)) / len(states)
        if self.inner:
            gold = [tags for sample in samples for tags in sample.gold]
            layers = [
                [tags[depth] if depth < len(tags) else "O" for tags in gold]
                for depth in range(self.n_layers)
            ]
            loss = loss + self.inner.loss(states.mean(dim=0), layers)
        return loss

    def tag_entities(self, samples: Sequence[Sample]) -> list[list[str]]:
        states = self.read([replace(sample, gold=()) for sample in samples]).mean(dim=0)
        return self.entities.predict(states, [len(sample.words) for sample in samples])

    def predict(self, samples: Sequence[Sample]) -> list[Tags]:
        states = self.read(samples).mean(dim=0)
        paths = self.entities.predict(states, [len(sample.words) for sample in samples])
        layers = [[tag for path in paths for tag in path]]
        while self.inner and len(layers) < self.n_layers:
            layers.append(self.inner.predict(states, layers[-1]))
        return list(zip(*layers, strict=True))


class PlainEntityNetwork(EntityNetwork):
    """One reader of the vectors and the spelling."""

    def __init__(self, spec: dict[str, Any], *, width: int, spelling_width: int) -> None:
        super().__init__(spec, 2 * width)
        self.reader = TokenReader(spec, width, spelling_width)

    def read(self, samples: Sequence[Sample]) -> Tensor:
        return self.reader(samples)[0][None]


class GazetteerEntityNetwork(EntityNetwork):
    """Several readers, which also know how the training data tags each word."""

    def __init__(
        self, spec: dict[str, Any], *, width: int, spelling_width: int, readers: int
    ) -> None:
        super().__init__(spec, 2 * width)
        self.gazetteer = Gazetteer(
            spec["gazetteer"], spec.get("first_labels", spec["entity_labels"])
        )
        self.readers = nn.ModuleList(
            TokenReader(spec, width, spelling_width, self.gazetteer.n_features)
            for _ in range(readers)
        )

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Tags]) -> dict[str, Any]:
        gazetteer = Gazetteer.learn(words, [tags[0] for tags in gold])
        return super().learn_spec(words, gold) | {"gazetteer": gazetteer}

    def read(self, samples: Sequence[Sample]) -> Tensor:
        rows = [
            self.gazetteer.describe(word, sample.gold[i][0] if sample.gold else "")
            for sample in samples
            for i, word in enumerate(sample.words)
        ]
        features = torch.from_numpy(numpy.stack(rows))
        return torch.stack([reader(samples, features)[0] for reader in self.readers])

"""Tag tokens or segments with entities, and with those nested inside them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy
import torch
from torch import Tensor, nn

from ...doc.biose import tag_labels
from ...runtime.gazetteer import Gazetteer
from .layers import SpellingEncoder
from .nesting import InnerTagger
from .network import Network, Sample
from .teaching.adaptable_crf import AdaptableCrf
from .teaching.adapter import Reading
from .word_inputs import TokenReader

Tags = tuple[str, ...]


class EntityNetwork(Network):
    """Its value for a word is a BIOSE tag for each layer of entities, the outermost first."""

    def __init__(self, spec: dict[str, Any], n_inputs: int) -> None:
        super().__init__(spec)
        self.entities = AdaptableCrf(spec, n_inputs)
        self.n_layers = spec.get("n_layers", 1)
        self.inner = InnerTagger(n_inputs, spec["entity_labels"]) if self.n_layers > 1 else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Tags]) -> dict[str, Any]:
        return {
            "characters": SpellingEncoder.learn(words),
            "entity_labels": tag_labels(tag for tags in gold for tag in tags),
            "n_layers": max(map(len, gold)),
        }

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        n_inputs = self.entities.emit.in_features
        inner = self.inner and InnerTagger(n_inputs, self.spec["entity_labels"])
        return {"entities": AdaptableCrf(self.spec, n_inputs), "inner": inner}

    def read(self, samples: Sequence[Sample]) -> Tensor:
        """States as (reader, word, width). Each reader learns alone, and they predict together."""
        raise NotImplementedError

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        states = self.read(samples)
        reading, outermost = _as_reading(samples, states), _list_outermost(samples)
        corrections, used = self.entities.correct(reading), samples[0].used_labels
        if isinstance(corrections, Tensor):
            corrections = corrections.repeat(len(states), 1)
        loss = self.entities.loss(states.flatten(0, 1), outermost * len(states), used, corrections)
        return loss / len(states) + self._inner_loss(samples, reading.states)

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        if not self.entities.adapter:
            return self.loss(samples)
        with self.frozen():
            reading = _as_reading(samples, self.read([replace(s, gold=()) for s in samples]))
        used = samples[0].used_labels or ()
        loss = self.entities.adapter_loss(reading, _list_outermost(samples), used)
        is_nested = any(tag != "O" for s in samples for tags in s.gold for tag in tags[1:])
        return loss + self._inner_loss(samples, reading.states) if is_nested else loss

    def _inner_loss(self, samples: Sequence[Sample], states: Tensor) -> Tensor | float:
        gold = [tags for sample in samples for tags in sample.gold]
        layers = [
            [tags[depth] if depth < len(tags) else "O" for tags in gold]
            for depth in range(self.n_layers)
        ]
        return self.inner.loss(states, layers) if self.inner else 0.0

    def predict(self, samples: Sequence[Sample]) -> list[Tags]:
        reading = _as_reading(samples, self.read(samples))
        layers = [[tag for path in self.entities.tag(reading) for tag in path]]
        while self.inner and len(layers) < self.n_layers:
            layers.append(self.inner.predict(reading.states, layers[-1]))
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


def _as_reading(samples: Sequence[Sample], states: Tensor) -> Reading:
    words = [word for sample in samples for word in sample.words]
    lengths, vectors = [len(s.words) for s in samples], [s.vectors for s in samples]
    return Reading(words, lengths, states.mean(dim=0), vectors)


def _list_outermost(samples: Sequence[Sample]) -> list[list[str]]:
    return [[tags[0] for tags in sample.gold] for sample in samples]

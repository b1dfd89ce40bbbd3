"""Tag tokens or segments with entities, and with those nested inside them."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import cast

import torch
from torch import Tensor, nn

from ...doc.biose import tag_labels
from ...runtime.entities import (
    EntityPredictor,
    GazetteerEntityPredictor,
    Insides,
    WordFeatures,
    list_multiword_spans,
)
from ...runtime.gazetteer import Gazetteer
from ...runtime.predictor import Spec
from ...runtime.samples import Sample
from ...runtime.words import Alphabet
from .crf import EntityCrf
from .layers import Gelu, take
from .network import Network
from .teaching.adaptable_crf import AdaptableCrf
from .teaching.adapter import Reading
from .word_inputs import TokenReader

Layers = tuple[str, ...]
"""A word's BIOSE tag in each layer of entities, the outermost first."""

_TAG_WIDTH = 32


class InnerTagger(nn.Module):
    def __init__(self, n_inputs: int, labels: Sequence[str]) -> None:
        super().__init__()
        self.crf = EntityCrf(n_inputs // 2, labels)
        self.outer_tags = nn.Embedding(len(self.crf.tags), _TAG_WIDTH)
        self.hidden = nn.Sequential(nn.Linear(n_inputs + _TAG_WIDTH, n_inputs // 2), Gelu())

    def forward(self, states: Tensor, insides: Insides) -> Tensor:
        inputs = take(states, insides.rows), self.outer_tags(insides.outer_tags)
        return self.crf.emit(self.hidden(torch.cat(inputs, dim=1)))


class EntityNetwork(Network):
    """Each of its readers learns alone, and they predict together."""

    def __init__(self, predictor: EntityPredictor, n_inputs: int) -> None:
        super().__init__(predictor)
        self.entities = AdaptableCrf(self.spec, n_inputs)
        self.inner = InnerTagger(n_inputs, predictor.labels) if predictor.n_layers > 1 else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Layers], lang: str) -> Spec:
        return {
            "characters": Alphabet.learn(words),
            "entity_labels": tag_labels(tag for tags in gold for tag in tags),
            "n_layers": max(map(len, gold)),
        }

    def list_entity_tags(self, gold: Sequence[Layers]) -> list[Sequence[str]]:
        return list(gold)

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        n_inputs = self.entities.emit.in_features
        inner = self.inner and InnerTagger(n_inputs, self.predictor.labels)
        return {"entities": AdaptableCrf(self.spec, n_inputs), "inner": inner}

    def score_tags(self, vectors: Tensor, features: WordFeatures) -> tuple[Tensor, Tensor]:
        states = self._read(vectors, features).mean(dim=0)
        return self.entities(Reading(states, vectors, None, features.phrases)), states

    def score_insides(self, states: Tensor, insides: Insides) -> Tensor:
        return cast(InnerTagger, self.inner)(states, insides)

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        gold, vectors = _list_outermost(samples), self.join_vectors(samples)
        features = self.predictor.describe(samples, [tag for tags in gold for tag in tags])
        states = self._read(vectors, features := self.to_tensors(features))
        scores = torch.cat(
            [self.entities(Reading(s, vectors, None, features.phrases)) for s in states]
        )
        loss = self.entities.loss(scores, gold * len(states), samples[0].used_labels)
        return loss / len(states) + self._inner_loss(samples, states.mean(dim=0))

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        if not self.entities.adapter:
            return self.loss(samples)
        vectors, features = self.join_vectors(samples), self.predictor.describe(samples)
        with self.frozen():
            states = self._read(vectors, features := self.to_tensors(features)).mean(dim=0)
        reading, used = Reading(states, vectors, None, features.phrases), samples[0].used_labels
        loss = self.entities.adapter_loss(reading, _list_outermost(samples), used or ())
        is_nested = any(tag != "O" for s in samples for tags in s.gold for tag in tags[1:])
        return loss + self._inner_loss(samples, states) if is_nested else loss

    def _list_readers(self) -> Sequence[TokenReader]:
        raise NotImplementedError

    def _read(self, vectors: Tensor | None, features: WordFeatures) -> Tensor:
        """States as (reader, word, width)."""
        states = []
        for reader in self._list_readers():
            words = reader(vectors)
            if reader.features:
                words = words + reader.features(features.gazetteer.float())
            inputs = torch.cat([words, reader.spelling(features.letters)], dim=1)
            states.append(reader.read(inputs, features.layout)[0])
        return torch.stack(states)

    def _inner_loss(self, samples: Sequence[Sample], states: Tensor) -> Tensor:
        gold, loss = [tags for sample in samples for tags in sample.gold], states.new_zeros(())
        layers = [
            [tags[depth] if depth < len(tags) else "O" for tags in gold]
            for depth in range(self.predictor.n_layers)
        ]
        for outer, inner in pairwise(layers):
            if self.inner and (spans := list_multiword_spans(outer)):
                insides = self.to_tensors(self.predictor.describe_insides(spans, len(outer)))
                tags = [inner[span.start : span.end] for span in spans]
                loss = loss + self.inner.crf.loss(self.inner(states, insides), tags)
        return loss


class PlainEntityNetwork(EntityNetwork):
    """One reader of the vectors and the spelling."""

    predictor_class = EntityPredictor

    def __init__(self, predictor: EntityPredictor, *, width: int, spelling_width: int) -> None:
        super().__init__(predictor, 2 * width)
        self.reader = TokenReader(self.spec, width, spelling_width)

    def _list_readers(self) -> Sequence[TokenReader]:
        return [self.reader]


class GazetteerEntityNetwork(EntityNetwork):
    """Several readers, which also know how the training data tags each word."""

    predictor_class = GazetteerEntityPredictor

    def __init__(
        self, predictor: EntityPredictor, *, width: int, spelling_width: int, readers: int
    ) -> None:
        super().__init__(predictor, 2 * width)
        n_features = cast(Gazetteer, predictor.gazetteer).n_features
        self.readers = nn.ModuleList(
            TokenReader(self.spec, width, spelling_width, n_features) for _ in range(readers)
        )

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Layers], lang: str) -> Spec:
        gazetteer = Gazetteer.learn(words, [tags[0] for tags in gold])
        return super().learn_spec(words, gold, lang) | {"gazetteer": gazetteer}

    def _list_readers(self) -> Sequence[TokenReader]:
        return cast(Sequence[TokenReader], self.readers)


def _list_outermost(samples: Sequence[Sample]) -> list[list[str]]:
    return [[tags[0] for tags in sample.gold] for sample in samples]

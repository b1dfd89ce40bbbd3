"""Tag tokens or segments with entities, and with those nested inside them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy

from ..doc.biose import TagSpan, spans_to_tags, tags_to_spans
from .arrays import Array, Layout, cut_up, lay_out
from .engine import Engine
from .entity_chances import NearMisses, find_chances
from .entity_tags import EntityTags
from .gazetteer import Gazetteer
from .phrases import Phrases, describe_phrases
from .predictor import Predictor, Spec
from .samples import Sample, count_words, join_vectors, list_words
from .words import Alphabet, Letters


class Tagged(NamedTuple):
    tags: list[tuple[str, ...]]
    """For each word, a BIOSE tag for each layer of entities, the outermost first."""
    confidences: list[tuple[float, ...]]
    """For each layer, that of the mention that opens at this word, or 0."""
    near_misses: list[NearMisses]


class _Layer(NamedTuple):
    tags: list[str]
    confidences: list[float]


class WordFeatures(NamedTuple):
    letters: Letters
    gazetteer: Array
    phrases: Phrases | None
    layout: Layout


class Insides(NamedTuple):
    """The words of the entities that have several."""

    rows: Array
    outer_tags: Array


class EntityPredictor(Predictor):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.alphabet = Alphabet(spec["characters"])
        self.tags = EntityTags(self.labels)
        self.n_layers = spec.get("n_layers", 1)
        self.gazetteer = None
        if "gazetteer" in spec:
            self.gazetteer = Gazetteer(spec["gazetteer"], spec.get("first_labels", self.labels))

    @property
    def labels(self) -> list[str]:
        return self.spec["entity_labels"]

    def grow(self, changed: Collection[str]) -> None:
        self.tags = EntityTags(self.labels)

    def describe(self, samples: Sequence[Sample], gold: Sequence[str] = ()) -> WordFeatures:
        """In training, each word's `gold` tag is left out of the gazetteer's counts."""
        words, lengths, known = list_words(samples), count_words(samples), None
        if self.gazetteer:
            known = numpy.stack(
                list(map(self.gazetteer.describe, words, gold or [""] * len(words)))
            )
        phrases = describe_phrases(words, lengths) if "adapted_labels" in self.spec else None
        return WordFeatures(self.alphabet.spell(words), known, phrases, lay_out(lengths))

    def describe_insides(self, spans: Sequence[TagSpan], n_words: int) -> Insides:
        tags, rows = spans_to_tags(spans, n_words), [i for s in spans for i in range(*s[:2])]
        return Insides(
            numpy.array(rows), numpy.array([self.tags.names.index(tags[i]) for i in rows])
        )

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Tagged]:
        scores, states = engine.run("score_tags", join_vectors(samples), self.describe(samples))
        lengths = count_words(samples)
        crf = scores, engine.get_weights("entities.transitions"), lengths
        tags = self.tags.decode(*crf)
        confidences, near_misses = find_chances(self.tags, *crf, tags)
        layers = [_Layer(tags, confidences)]
        while len(layers) < self.n_layers:
            layers.append(self._tag_insides(engine, states, layers[-1].tags))
        rows = (list(zip(*column, strict=True)) for column in zip(*layers, strict=True))
        return list(map(Tagged, *(cut_up(column, lengths) for column in (*rows, near_misses))))

    def run_every_stage(self, engine: Engine) -> None:
        samples = self._make_up_samples()
        _, states = engine.run("score_tags", join_vectors(samples), self.describe(samples))
        if self.n_layers > 1:
            self._tag_insides(engine, states, spans_to_tags([TagSpan(0, 3, self.labels[0])], 5))

    def _tag_insides(self, engine: Engine, states: numpy.ndarray, outer: list[str]) -> _Layer:
        """Each entity of several words is a sequence of its own, so what is found lies inside."""
        found: set[TagSpan] = set()
        confidences = numpy.zeros(len(outer))
        if spans := list_multiword_spans(outer):
            insides = self.describe_insides(spans, len(outer))
            (scores,) = engine.run("score_insides", states, insides)
            lengths = [span.end - span.start for span in spans]
            crf = scores, engine.get_weights("inner.crf.transitions"), lengths
            tags = self.tags.decode(*crf)
            confidences[insides.rows] = find_chances(self.tags, *crf, tags).confidences
            found = {
                TagSpan(span.start + start, span.start + end, label)
                for span, path in zip(spans, cut_up(tags, lengths), strict=True)
                for start, end, label in tags_to_spans(path)
            }
        return _Layer(spans_to_tags(found - set(spans), len(outer)), confidences.tolist())


class GazetteerEntityPredictor(EntityPredictor):
    """Its spec has how the training data tags each word."""


def list_multiword_spans(tags: Sequence[str]) -> list[TagSpan]:
    return [span for span in tags_to_spans(tags) if span.end - span.start > 1]

"""A dependency tree over the morphemes of each sentence."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy

from ..characters import fold_case
from ..doc.morpheme import Tags
from ..word_caches import Recent
from .arrays import (
    Array,
    Layout,
    Owners,
    cut_up,
    lay_out,
    number_distinct,
    place_rows,
    place_segments,
)
from .engine import Engine
from .morphemes.tags import list_parts
from .predictor import Predictor, Spec
from .samples import Sample, Segments, join_vectors, list_words
from .spanning_tree import best_trees
from .words import hash_parts

MAX_DISTANCE = 16
_ROWS_A_BLOCK = 256
"""A longer sentence is scored in parts, since the workings take many times the scores' memory."""


class Parsed(NamedTuple):
    heads: list[int]
    """Numbered as in CoNLL-U."""
    relations: list[str]


class SentenceFeatures(NamedTuple):
    parts: Array
    """Of each word, if there is no encoder."""
    owners: Owners
    forms: Array
    tag_parts: Array
    """For each distinct combination of tags, which parts it has."""
    tags: Array
    """Each morpheme's among those."""
    layout: Layout


class Pairs(NamedTuple):
    """Dependents and heads, each as (sentence, place): rows of states, where 0 is the root's."""

    dependents: Array
    heads: Array
    distances: Array
    """As (dependent, head), the same for each sentence."""
    is_barred: Array
    """As (sentence, dependent, head)."""


class ParserPredictor(Predictor):
    """Each sample is one sentence."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._forms = {form: i for i, form in enumerate(spec["forms"], 1)}
        self._tag_parts = {part: i for i, part in enumerate(spec["tag_parts"])}
        self._form_numbers: Recent[str, int] = Recent()
        self._tag_rows: Recent[Tags, bytes] = Recent()

    @property
    def labels(self) -> list[str]:
        """The first is the root's relation, and no other morpheme's."""
        return self.spec["relations"]

    def grow(self, changed: Collection[str]) -> None:
        pass

    def describe(self, samples: Sequence[Sample]) -> SentenceFeatures:
        columns = zip(*[sample.segments or () for sample in samples], strict=True)
        sizes, forms, tags = Segments(*(list(chain.from_iterable(column)) for column in columns))
        distinct, rows = number_distinct(tags)
        packed = bytearray().join(self._tag_rows.get(distinct, self._mark_parts))
        return SentenceFeatures(
            None if self.reads_encoder else hash_parts(list_words(samples)),
            place_segments(sizes),
            numpy.array(self._form_numbers.get(forms, self._number_forms)),
            numpy.frombuffer(packed, dtype=bool).reshape(len(distinct), -1),
            rows,
            lay_out([sample.length for sample in samples]),
        )

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Parsed]:
        features = self.describe(samples)
        for_arcs, for_relations = engine.run("read_sentences", join_vectors(samples), features)
        lengths = features.layout.lengths
        blocks = (engine.run("score_arcs", for_arcs, pairs)[0] for pairs in list_pairs(lengths))
        heads = best_trees(numpy.concatenate(list(blocks), axis=1), lengths)
        (scores,) = engine.run("score_relations", for_relations, find_rows(heads, lengths))
        numbers = (scores[:, 1:].argmax(axis=1) + 1) * (heads > 0)
        relations, sizes = list(map(self.labels.__getitem__, numbers.tolist())), lengths.tolist()
        return list(map(Parsed, cut_up(heads.tolist(), sizes), cut_up(relations, sizes)))

    def _number_forms(self, forms: Sequence[str]) -> list[int]:
        return [self._forms.get(fold_case(form), 0) for form in forms]

    def _mark_parts(self, combinations: Sequence[Tags]) -> list[bytes]:
        known, marks = self._tag_parts, numpy.zeros((len(combinations), len(self._tag_parts)), bool)
        for row, tags in zip(marks, combinations, strict=True):
            row[[known[part] for part in list_parts(tags) if part in known]] = True
        return [row.tobytes() for row in marks]


class SmallParserPredictor(ParserPredictor):
    reads_encoder = False


def list_pairs(lengths: numpy.ndarray) -> list[Pairs]:
    """Every arc that sentences of these lengths could have, in blocks of dependents."""
    numbers = numpy.arange(lengths.max() + 1)
    is_padding = numbers > lengths[:, None]
    rows = ((lengths.cumsum() - lengths)[:, None] + numbers) * ~is_padding
    rows[:, 0] = 0
    blocks = []
    for first in range(1, len(numbers), _ROWS_A_BLOCK):
        own = slice(first, first + _ROWS_A_BLOCK)
        offsets = numbers - numbers[own, None]
        distances = offsets.clip(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE + 1
        distances[:, 0] = 0
        is_barred = is_padding[:, None] | (offsets == 0)
        blocks.append(Pairs(rows[:, own].copy(), rows, distances.astype(numpy.int8), is_barred))
    return blocks


def find_rows(heads: numpy.ndarray, lengths: numpy.ndarray) -> numpy.ndarray:
    """The row of states of each head, which is numbered within its sentence."""
    _, steps = place_rows(lengths)
    return (numpy.arange(len(heads)) - steps + heads) * (heads > 0)

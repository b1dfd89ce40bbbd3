"""A biaffine dependency parser over morphemes."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy
import torch
from torch import Tensor, nn

from ...characters import fold_case
from ...doc.morpheme import Analysis, Morpheme, head_positions
from ...runtime.arrays import N_PLACES, place_rows
from ...runtime.morphemes.tags import list_parts
from ...runtime.parser import (
    MAX_DISTANCE,
    Pairs,
    ParserPredictor,
    SentenceFeatures,
    SmallParserPredictor,
    find_rows,
    list_pairs,
)
from ...runtime.predictor import Spec
from ...runtime.samples import Sample
from .growing import OutputLayer
from .layers import PLACE_WIDTH, Gelu, take
from .lstm import BiLstm
from .morphemes.labels import tags_of
from .network import Network
from .word_inputs import WordInput

_FORM_WIDTH = 64
_MIN_FORM_COUNT = 5
_TAG_WIDTH = 64
_TAG_DROPOUT = 0.15
"""Training has gold tags and prediction doesn't, so the parser must not lean on them alone."""
_RELATION_WIDTH = 128
_IGNORED = -100


class ParserNetwork(Network):
    predictor_class = ParserPredictor

    def __init__(self, predictor: ParserPredictor, *, width: int, depth: int) -> None:
        super().__init__(predictor)
        spec, self._width = predictor.spec, width
        self.words = WordInput(spec, width)
        self.forms = nn.Embedding(len(spec["forms"]) + 1, _FORM_WIDTH)
        self.tags = nn.Embedding(len(spec["tag_parts"]), _TAG_WIDTH)
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        for embedding in (self.forms, self.tags, self.places):
            nn.init.normal_(embedding.weight, std=0.3)
        self.dropout = nn.Dropout()
        n_inputs = width + _FORM_WIDTH + _TAG_WIDTH + PLACE_WIDTH
        self.context = nn.ModuleList(
            BiLstm(2 * width if i else n_inputs, width) for i in range(depth)
        )
        self.root = nn.Parameter(torch.zeros(1, 2 * width))
        self.roles = nn.Sequential(nn.Linear(2 * width, 2 * (width + _RELATION_WIDTH)), Gelu())
        self.biaffine = nn.Linear(width, width)
        nn.init.zeros_(self.biaffine.weight)
        self.by_distance = nn.Linear(width, 2 * MAX_DISTANCE + 2)
        self.relation = OutputLayer(3 * _RELATION_WIDTH, len(predictor.labels))

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        counts = Counter(fold_case(morpheme.form) for morpheme in morphemes)
        roots = Counter(m.dep or "root" for m in morphemes if m.head == 0)
        root = max(roots, key=roots.__getitem__, default="root")
        others = {m.dep or "dep" for m in morphemes if m.head} - {root}
        return {
            "forms": sorted(form for form, count in counts.items() if count >= _MIN_FORM_COUNT),
            "tag_parts": sorted({p for t in set(map(tags_of, morphemes)) for p in list_parts(t)}),
            "relations": [root, *sorted(others or {"dep"})],
        }

    def extend_spec(self, gold: Sequence[Analysis]) -> Spec:
        known = self.predictor.labels
        new = {m.dep or "dep" for analysis in gold for m in analysis if m.head} - set(known)
        return {"relations": [*known, *sorted(new)]} if new else {}

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        return {"relation": OutputLayer(3 * _RELATION_WIDTH, len(self.predictor.labels))}

    def read_sentences(
        self, vectors: Tensor | None, features: SentenceFeatures
    ) -> tuple[Tensor, Tensor]:
        """States for arcs and for relations: the root's, and then each morpheme's.

        The first half of a state is for a dependent, and the second for a head.
        """
        words = take(self.words(vectors, features.parts), features.owners.words)
        tags = take(features.tag_parts.float() @ self.tags.weight, features.tags)
        if self.training:
            tags = tags * (torch.rand_like(tags[:, :1]) > _TAG_DROPOUT)
        inputs = words, self.forms(features.forms), tags, self.places(features.owners.places)
        states = self.dropout(torch.cat(inputs, dim=1))
        for i, layer in enumerate(self.context):
            states = (
                layer(states, features.layout) + states if i else layer(states, features.layout)
            )
        states = self.roles(torch.cat([self.root, states]))
        return states[:, : 2 * self._width], states[:, 2 * self._width :]

    def score_arcs(self, states: Tensor, pairs: Pairs) -> Tensor:
        """As (sentence, dependent, head)."""
        dependents = take(self.dropout(states[:, : self._width]), pairs.dependents)
        heads = take(states[:, self._width :], pairs.heads)
        arcs = self.biaffine(dependents) @ heads.transpose(1, 2)
        arcs = arcs + self.by_distance(dependents).gather(2, pairs.distances.long().expand_as(arcs))
        return arcs.masked_fill(pairs.is_barred, -torch.inf)

    def score_relations(self, states: Tensor, head_rows: Tensor) -> Tensor:
        dependents = states[1:, :_RELATION_WIDTH]
        heads = take(states[:, _RELATION_WIDTH:], head_rows)
        return self.relation(torch.cat([dependents, heads, dependents * heads], dim=1))

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        """Each morpheme chooses its head alone, so a broken gold tree still teaches its arcs."""
        features = self.predictor.describe(samples)
        lengths = features.layout.lengths
        for_arcs, for_relations = self.read_sentences(
            self.join_vectors(samples), self.to_tensors(features)
        )
        blocks = [self.score_arcs(for_arcs, self.to_tensors(p)) for p in list_pairs(lengths)]
        arcs = torch.cat(blocks, dim=1)[self.to_tensors(place_rows(lengths))]
        sentences = ([m for analysis in sample.gold for m in analysis] for sample in samples)
        heads, relations = numpy.array([t for s in sentences for t in self._list_targets(s)]).T
        labels = self.score_relations(for_relations, self.to_tensors(find_rows(heads, lengths)))
        of_heads, of_relations = (
            nn.functional.cross_entropy(scores, self.to_tensors(gold), reduction="sum")
            for scores, gold in [(arcs, heads), (labels, relations)]
        )
        return of_heads + of_relations

    def _list_targets(self, sentence: Sequence[Morpheme]) -> list[tuple[int, int]]:
        """A head that is missing, or is the morpheme itself, is not learnt."""
        relations, targets = self.predictor.labels, []
        for i, (morpheme, at) in enumerate(zip(sentence, head_positions(sentence), strict=True)):
            if at is None or at == i:
                targets.append((_IGNORED, _IGNORED))
            elif at == -1 or morpheme.dep == relations[0]:
                targets.append((at + 1, _IGNORED))
            else:
                targets.append((at + 1, relations.index(morpheme.dep or "dep")))
        return targets


class SmallParserNetwork(ParserNetwork):
    predictor_class = SmallParserPredictor

"""A biaffine dependency parser over morphemes."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...characters import fold_case
from ...doc.morpheme import Morpheme, head_positions
from ...runtime.spanning_tree import best_tree
from .growing import OutputLayer
from .layers import N_PLACES, PLACE_WIDTH, Gelu, cut_up, number_distinct, place_rows, place_segments
from .lstm import BiLstm
from .morphemes.labels import tags_of
from .morphemes.tagger import Tags
from .network import Network, Sample
from .word_inputs import WordInput

Arc = tuple[int, str]
"""A head, numbered as in CoNLL-U, and a relation."""

_FORM_WIDTH = 64
_MIN_FORM_COUNT = 5
_TAG_WIDTH = 64
_TAG_DROPOUT = 0.15
"""Training has gold tags and prediction doesn't, so the parser must not lean on them alone."""
_LABEL_WIDTH = 128
_MAX_DISTANCE = 16
_ROWS_A_BLOCK = 256
"""A longer sentence is scored in parts, since the workings take many times the scores' memory."""
_IGNORED = -100


class ParserNetwork(Network):
    """Reads each sample as one sentence. Its value for a word is the arc of each morpheme."""

    def __init__(self, spec: dict[str, Any], *, width: int, depth: int) -> None:
        super().__init__(spec)
        self._forms = {form: i for i, form in enumerate(spec["forms"], 1)}
        self._tag_parts = {part: i for i, part in enumerate(spec["tag_parts"])}
        self._relations = {relation: i for i, relation in enumerate(spec["relations"])}
        self.words = WordInput(spec, width)
        self.forms = nn.Embedding(len(self._forms) + 1, _FORM_WIDTH)
        self.tags = nn.EmbeddingBag(len(self._tag_parts), _TAG_WIDTH, mode="sum")
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        for embedding in (self.forms, self.tags, self.places):
            nn.init.normal_(embedding.weight, std=0.3)
        self.dropout = nn.Dropout()
        n_inputs = width + _FORM_WIDTH + _TAG_WIDTH + PLACE_WIDTH
        self.context = nn.ModuleList(
            BiLstm(2 * width if i else n_inputs, width) for i in range(depth)
        )
        self.root = nn.Parameter(torch.zeros(1, 2 * width))
        self.roles = nn.Sequential(nn.Linear(2 * width, 2 * (width + _LABEL_WIDTH)), Gelu())
        self._role_widths = [width, width, _LABEL_WIDTH, _LABEL_WIDTH]
        self.biaffine = nn.Linear(width, width)
        nn.init.zeros_(self.biaffine.weight)
        self.by_distance = nn.Linear(width, 2 * _MAX_DISTANCE + 2)
        self.relation = OutputLayer(3 * _LABEL_WIDTH, len(self._relations))

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        counts = Counter(fold_case(morpheme.form) for morpheme in morphemes)
        roots = Counter(m.dep or "root" for m in morphemes if m.head == 0)
        root = max(roots, key=roots.__getitem__, default="root")
        others = {m.dep or "dep" for m in morphemes if m.head} - {root}
        return {
            "forms": sorted(form for form, count in counts.items() if count >= _MIN_FORM_COUNT),
            "tag_parts": sorted({p for tags in set(map(tags_of, morphemes)) for p in tags.parts()}),
            "relations": [root, *sorted(others or {"dep"})],
        }

    def extend_spec(self, gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        new = {m.dep or "dep" for analysis in gold for m in analysis if m.head} - {*self._relations}
        return {"relations": [*self._relations, *sorted(new)]} if new else {}

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        self._relations = {relation: i for i, relation in enumerate(self.spec["relations"])}
        return {"relation": OutputLayer(3 * _LABEL_WIDTH, len(self._relations))}

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        """Each morpheme chooses its head alone, so a broken gold tree still teaches its arcs."""
        sentences = [[m for analysis in sample.gold for m in analysis] for sample in samples]
        arcs, dependents, governors = self._score(samples)
        targets = [torch.tensor(list(map(self._target, *_with_heads(s)))) for s in sentences]
        padded = pad_sequence(targets, batch_first=True, padding_value=_IGNORED).to(arcs.device)
        heads, relations = padded.unbind(dim=2)
        labels = self._score_relations(dependents, governors, heads.clamp(min=0))
        return sum(
            (
                nn.functional.cross_entropy(scores.flatten(0, 1), gold.flatten(), reduction="sum")
                for scores, gold in [(arcs, heads), (labels, relations)]
            ),
            start=arcs.new_zeros(()),
        )

    def predict(self, samples: Sequence[Sample]) -> list[tuple[Arc, ...]]:
        arcs, dependents, governors = self._score(samples)
        lengths = [sample.length for sample in samples]
        trees = [
            best_tree(scores[:n, : n + 1])
            for scores, n in zip(arcs.log_softmax(dim=2).cpu().numpy(), lengths, strict=True)
        ]
        padded = numpy.array([tree + [0] * (arcs.shape[1] - len(tree)) for tree in trees])
        heads = torch.from_numpy(padded).to(arcs.device)
        # The first relation is the root's, and no other morpheme's.
        best = self._score_relations(dependents, governors, heads)[:, :, 1:].argmax(dim=2) + 1
        names = self.spec["relations"]
        flat = [
            (head, names[number if head else 0])
            for tree, numbers in zip(trees, best.tolist(), strict=True)
            for head, number in zip(tree, numbers, strict=False)
        ]
        return cut_up(tuple(flat), [len(word) for sample in samples for word in sample.morphemes])

    def _score(self, samples: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor]:
        """Arc scores as (sentence, dependent, head), and the states that label an arc.

        Head 0 is the root.
        """
        lengths = [sample.length for sample in samples]
        states = self._embed(samples)
        for i, layer in enumerate(self.context):
            states = layer(states, lengths) + states if i else layer(states, lengths)
        # Row 0 is the root's, which pads too.
        owners, steps = place_rows(numpy.array(lengths))
        rows = numpy.zeros((len(samples), max(lengths) + 1), dtype=numpy.int64)
        rows[owners, steps + 1] = numpy.arange(1, len(states) + 1)
        roles = self.roles(torch.cat([self.root, states]))
        rooted = nn.functional.embedding(torch.from_numpy(rows).to(states.device), roles)
        seekers, heads, dependents, governors = rooted.split(self._role_widths, dim=2)
        blocks = self.dropout(seekers[:, 1:]).split(_ROWS_A_BLOCK, dim=1)
        arcs = [
            self._score_arcs(block, 1 + i * _ROWS_A_BLOCK, heads, lengths)
            for i, block in enumerate(blocks)
        ]
        return torch.cat(arcs, dim=1), dependents[:, 1:], governors

    def _score_arcs(self, seekers: Tensor, first: int, heads: Tensor, lengths: list[int]) -> Tensor:
        """For the dependents that are numbered from `first`."""
        numbers = torch.arange(heads.shape[1], device=heads.device)
        offsets = numbers - numbers[first : first + seekers.shape[1], None]
        distances = offsets.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE + 1
        distances[:, 0] = 0
        arcs = self.biaffine(seekers) @ heads.mT
        arcs = arcs + self.by_distance(seekers).gather(2, distances.expand_as(arcs))
        is_padding = numbers > numbers.new_tensor(lengths)[:, None, None]
        return arcs.masked_fill(is_padding | (offsets == 0), -torch.inf)

    def _score_relations(self, dependents: Tensor, governors: Tensor, heads: Tensor) -> Tensor:
        chosen = governors[torch.arange(len(heads), device=heads.device)[:, None], heads]
        return self.relation(torch.cat([dependents, chosen, dependents * chosen], dim=2))

    def _embed(self, samples: Sequence[Sample]) -> Tensor:
        analyses = [analysis for sample in samples for analysis in sample.morphemes]
        morphemes = [morpheme for analysis in analyses for morpheme in analysis]
        words = self.words(samples)
        owners, places = place_segments(list(map(len, analyses)), words.device)
        forms = self.forms(
            owners.new_tensor([self._forms.get(fold_case(m.form), 0) for m in morphemes])
        )
        distinct, rows = number_distinct([m[2:5] for m in morphemes])
        parts = [
            [self._tag_parts[part] for part in Tags(*tags).parts() if part in self._tag_parts]
            for tags in distinct
        ]
        sizes = owners.new_tensor(list(map(len, parts)))
        tags = self.tags(owners.new_tensor([i for p in parts for i in p]), sizes.cumsum(0) - sizes)
        tags = tags.index_select(0, torch.from_numpy(rows).to(owners))
        if self.training:
            tags = tags * (torch.rand_like(tags[:, :1]) > _TAG_DROPOUT)
        return self.dropout(torch.cat([words[owners], forms, tags, self.places(places)], dim=1))

    def _target(self, morpheme: Morpheme, head: int | None) -> tuple[int, int]:
        if head is None:
            return _IGNORED, _IGNORED
        if head == 0 or morpheme.dep == self.spec["relations"][0]:
            return head, _IGNORED
        return head, self._relations[morpheme.dep or "dep"]


class SmallParserNetwork(ParserNetwork):
    reads_encoder = False


def _with_heads(sentence: Sequence[Morpheme]) -> tuple[Sequence[Morpheme], list[int | None]]:
    """The morphemes, and their heads from 1. A head that is missing, or is itself, is None."""
    positions = head_positions(sentence)
    return sentence, [None if at is None or at == i else at + 1 for i, at in enumerate(positions)]

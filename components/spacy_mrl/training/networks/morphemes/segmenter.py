"""Choose among the splits that a word's prefix rules and suffix rules allow."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from spacy.util import minibatch
from torch import Tensor, nn

from ....runtime.morphemes.affixes import AffixTable, Splits
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.stems import N_BUCKETS
from ..layers import Gelu, pad_scores
from ..preparing import PreparingLayer
from .tagger import Tagger

_SPLIT_WIDTH = 64
_AS_NEW_RATE = 0.3
_STEMS_A_PASS = 2048


class Segmenter(PreparingLayer):
    """Scores a split by how its affixes suit the context, and by how likely its stem is there."""

    stem_tags: Tensor

    def __init__(self, spec: dict[str, Any], tagger: Tagger, n_inputs: int, width: int) -> None:
        super().__init__()
        self.table = AffixTable(spec)
        groups = minibatch(self.table.stems, _STEMS_A_PASS)
        stem_tags = torch.cat([tagger.describe(tagger.look_up(stems)) for stems in groups])
        self.register_buffer("stem_tags", stem_tags, persistent=False)
        self.hidden = nn.Sequential(nn.Linear(n_inputs, width), Gelu(), nn.Dropout())
        self.by_context = nn.Linear(width, self.table.n_parts)
        self.context = nn.Linear(width, _SPLIT_WIDTH)
        self.tags = nn.Linear(tagger.n_parts, _SPLIT_WIDTH, bias=False)
        self.counts = nn.Linear(self.table.n_features, _SPLIT_WIDTH, bias=False)
        self.parts = nn.EmbeddingBag(self.table.n_parts, _SPLIT_WIDTH, mode="sum")
        self.letters = nn.EmbeddingBag(N_BUCKETS, _SPLIT_WIDTH, mode="sum")
        self.by_split = nn.Linear(_SPLIT_WIDTH, 1)
        nn.init.normal_(self.parts.weight, std=0.1)
        nn.init.zeros_(self.letters.weight)

    def loss(self, states: Tensor, words: Sequence[str], gold: Sequence[Forms]) -> Tensor:
        is_new = (torch.rand(len(words)) < _AS_NEW_RATE).tolist()
        options = self.table.training_splits(words, gold, is_new)
        return -self._score(states, options).log_softmax(dim=1)[:, 0].sum()

    def predict(self, states: Tensor, words: Sequence[str]) -> list[Forms]:
        options = self.table.splits(words)
        best = self._score(states, options).argmax(dim=1).tolist()
        return [found.outputs[i] for found, i in zip(options, best, strict=True)]

    def _score(self, states: Tensor, options: Sequence[Splits]) -> Tensor:
        sizes = torch.tensor([len(found.ids) for found in options], device=states.device)
        ids = torch.from_numpy(numpy.concatenate([found.ids for found in options])).to(sizes)
        features = torch.from_numpy(numpy.concatenate([found.features for found in options]))
        stems, parts, letters = ids.tensor_split([1, 1 + self.table.n_parts_a_split], dim=1)
        owners = torch.repeat_interleave(sizes)
        hidden = self.hidden(states)
        split = (
            self.context(hidden).index_select(0, owners)
            + self._embed_tags(stems[:, 0])
            + self.counts(features.to(states))
            + self.parts(parts)
            + self.letters(letters)
        )
        affixes = self.by_context(hidden)[owners[:, None], parts].sum(dim=1)
        return pad_scores(affixes + self.by_split(split.relu()).squeeze(1), sizes)

    def _embed_tags(self, stems: Tensor) -> Tensor:
        if self.is_predicting_on_cpu(stems):
            return self.prepared(lambda: self.tags(self.stem_tags)).index_select(0, stems)
        distinct, rows = stems.unique(return_inverse=True)
        return self.tags(self.stem_tags[distinct]).index_select(0, rows)

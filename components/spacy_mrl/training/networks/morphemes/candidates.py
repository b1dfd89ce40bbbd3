"""Choose among the candidate splits of a word, or among its candidate lemmas."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ....runtime.morphemes.affixes import AffixTable
from ....runtime.morphemes.edit_script_predictor import SplitFeatures
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.rewrites import (
    N_FEATURES,
    RewriteFeatures,
    RewriteTable,
    describe_rewrites,
)
from ....runtime.morphemes.stems import N_BUCKETS
from ..layers import Gelu, pad_scores, take, take_cells
from ..network import map_leaves

_SPLIT_WIDTH = 64
_SCRIPT_WIDTH = 16
_EVIDENCE_WIDTH = 48


class Segmenter(nn.Module):
    """Scores a split by how its affixes suit the context, and by how likely its stem is there."""

    def __init__(self, table: AffixTable, n_tag_parts: int, n_inputs: int, width: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(n_inputs, width), Gelu(), nn.Dropout())
        self.by_context = nn.Linear(width, table.n_parts)
        self.context = nn.Linear(width, _SPLIT_WIDTH)
        self.tags = nn.Linear(n_tag_parts, _SPLIT_WIDTH, bias=False)
        self.counts = nn.Linear(table.n_features, _SPLIT_WIDTH, bias=False)
        self.parts = nn.Embedding(table.n_parts, _SPLIT_WIDTH)
        self.letters = nn.Embedding(N_BUCKETS, _SPLIT_WIDTH)
        self.by_split = nn.Linear(_SPLIT_WIDTH, 1)
        nn.init.normal_(self.parts.weight, std=0.1)
        nn.init.zeros_(self.letters.weight)

    def forward(self, states: Tensor, splits: SplitFeatures) -> Tensor:
        hidden = self.hidden(states)
        split = (
            take(self.context(hidden), splits.words)
            + take(self.tags(splits.stem_tags), splits.stems)
            + self.counts(splits.counts.float())
            + self.parts(splits.parts).sum(dim=1)
            + self.letters(splits.letters).sum(dim=1)
        )
        affixes = take_cells(self.by_context(hidden), splits.words[:, None], splits.parts)
        return affixes.sum(dim=1) + self.by_split(split.relu()).flatten()


class Rewriter(nn.Module):
    """Scores a candidate by how its script suits the context, and by the lexicon's evidence."""

    def __init__(self, table: RewriteTable, n_inputs: int, width: int) -> None:
        super().__init__()
        self.table = table
        self.hidden = nn.Sequential(nn.Linear(n_inputs, width), Gelu(), nn.Dropout())
        self.by_context = nn.Linear(width, table.n_classes)
        self.scripts = nn.Embedding(table.n_classes, _SCRIPT_WIDTH)
        self.by_evidence = nn.Sequential(
            nn.Linear(N_FEATURES + _SCRIPT_WIDTH, _EVIDENCE_WIDTH),
            nn.ReLU(),
            nn.Linear(_EVIDENCE_WIDTH, 1),
        )
        nn.init.normal_(self.scripts.weight, std=0.1)

    def forward(self, states: Tensor, rewrites: RewriteFeatures) -> Tensor:
        context = take_cells(self.by_context(self.hidden(states)), rewrites.words, rewrites.classes)
        evidence = torch.cat([rewrites.counts.float(), self.scripts(rewrites.classes)], dim=1)
        return context + self.by_evidence(evidence).flatten()

    def loss(self, states: Tensor, words: Sequence[str], gold: Sequence[Forms]) -> Tensor:
        options = self.table.candidates(words, gold)
        targets = [found.outputs.index(forms) for found, forms in zip(options, gold, strict=True)]
        rewrites, sizes = map_leaves(
            lambda array: torch.as_tensor(array, device=states.device), describe_rewrites(options)
        )
        scores = pad_scores(self(states, rewrites), sizes)
        return nn.functional.cross_entropy(scores, sizes.new_tensor(targets), reduction="sum")

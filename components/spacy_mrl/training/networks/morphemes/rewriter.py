"""Choose among a word's candidate rewrites."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from torch import Tensor, nn

from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.rewrites import N_FEATURES, Candidates, RewriteTable
from ..layers import Gelu, pad_scores

_SCRIPT_WIDTH = 16
_EVIDENCE_WIDTH = 48


class Rewriter(nn.Module):
    """Scores a candidate by how its script suits the context, and by the lexicon's evidence."""

    def __init__(self, spec: dict[str, Any], n_inputs: int, width: int) -> None:
        super().__init__()
        self.table = RewriteTable(spec)
        self.hidden = nn.Sequential(nn.Linear(n_inputs, width), Gelu(), nn.Dropout())
        self.by_context = nn.Linear(width, self.table.n_classes)
        self.scripts = nn.Embedding(self.table.n_classes, _SCRIPT_WIDTH)
        self.by_evidence = nn.Sequential(
            nn.Linear(N_FEATURES + _SCRIPT_WIDTH, _EVIDENCE_WIDTH),
            nn.ReLU(),
            nn.Linear(_EVIDENCE_WIDTH, 1),
        )
        nn.init.normal_(self.scripts.weight, std=0.1)

    def loss(self, states: Tensor, words: Sequence[str], gold: Sequence[Forms]) -> Tensor:
        options = self.table.candidates(words, gold)
        targets = [found.outputs.index(forms) for found, forms in zip(options, gold, strict=True)]
        return nn.functional.cross_entropy(
            self._score(states, options), states.new_tensor(targets).long(), reduction="sum"
        )

    def predict(self, states: Tensor, words: Sequence[str]) -> list[Forms]:
        options = self.table.candidates(words)
        best = self._score(states, options).argmax(dim=1).tolist()
        return [found.outputs[i] for found, i in zip(options, best, strict=True)]

    def _score(self, states: Tensor, options: Sequence[Candidates]) -> Tensor:
        device = states.device
        counts = torch.tensor([len(found.outputs) for found in options], device=device)
        classes = torch.from_numpy(numpy.concatenate([found.classes for found in options]))
        features = torch.from_numpy(numpy.concatenate([found.features for found in options]))
        classes, features = classes.to(device), features.to(states)
        context = self.by_context(self.hidden(states))[torch.repeat_interleave(counts), classes]
        evidence = self.by_evidence(torch.cat([features, self.scripts(classes)], dim=1))
        return pad_scores(context + evidence.squeeze(1), counts)

"""Find the entities inside entities, a layer at a time."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from ...doc.biose import TagSpan, spans_to_tags, tags_to_spans
from .crf import EntityCrf
from .layers import Gelu

_TAG_WIDTH = 32


class InnerTagger(nn.Module):
    """Tags each entity of several words as a sequence of its own, so what it finds lies inside.

    A layer is one tag for each row of `states`.
    """

    def __init__(self, n_inputs: int, labels: Sequence[str]) -> None:
        super().__init__()
        self.crf = EntityCrf(n_inputs // 2, labels)
        self.outer_tags = nn.Embedding(len(self.crf.tags), _TAG_WIDTH)
        self.hidden = nn.Sequential(nn.Linear(n_inputs + _TAG_WIDTH, n_inputs // 2), Gelu())

    def loss(self, states: Tensor, layers: Sequence[Sequence[str]]) -> Tensor:
        loss = states.new_zeros(())
        for outer, inner in pairwise(layers):
            if spans := _multiword_spans(outer):
                gold = [inner[span.start : span.end] for span in spans]
                loss = loss + self.crf.loss(self._read(states, spans), gold)
        return loss

    def predict(self, states: Tensor, outer: Sequence[str]) -> list[str]:
        found = []
        if spans := _multiword_spans(outer):
            paths = self.crf.predict(self._read(states, spans), [s.end - s.start for s in spans])
            found = [
                TagSpan(span.start + start, span.start + end, label)
                for span, path in zip(spans, paths, strict=True)
                for start, end, label in tags_to_spans(path)
            ]
        return spans_to_tags(set(found) - set(spans), len(outer))

    def _read(self, states: Tensor, spans: Sequence[TagSpan]) -> Tensor:
        outer = spans_to_tags(spans, len(states))
        rows = [i for span in spans for i in range(span.start, span.end)]
        tags = torch.tensor([self.crf.tags.index(outer[i]) for i in rows], device=states.device)
        return self.hidden(torch.cat([states[rows], self.outer_tags(tags)], dim=1))


def _multiword_spans(tags: Sequence[str]) -> list[TagSpan]:
    return [span for span in tags_to_spans(tags) if span.end - span.start > 1]

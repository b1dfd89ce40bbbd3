"""Segment tokens by edit scripts, then tag and lemmatise the segments in their own context."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

from ..doc.biose import tag_labels
from ..doc.morpheme import Morpheme
from .crf import EntityCrf
from .edit_scripts import Forms
from .layers import BiLstm, SpellingEncoder, TokenReader
from .network import Network, Sample
from .rewriter import Rewriter
from .rewrites import RewriteTable
from .tagger import Tagger, Tags

_PLACES = 4
"""Places in a token that are told apart, from each end."""
_PLACE_WIDTH = 32


class MorphemeNetwork(Network):
    """Its value for a word is a tuple of morphemes, without offsets."""

    def __init__(self, spec: dict[str, Any], *, width: int, spelling_width: int) -> None:
        super().__init__(spec)
        self.reader = TokenReader(spec, width, spelling_width)
        self.segmenter = Rewriter(spec["segments"], self.reader.n_outputs + spelling_width, width)
        self.tagger = Tagger(spec["tags"], 2 * width)
        self.places = nn.Embedding(_PLACES**2, _PLACE_WIDTH)
        self.dropout = nn.Dropout()
        n_inputs = self.reader.n_outputs + spelling_width + _PLACE_WIDTH + self.tagger.n_parts
        self.merge = nn.Sequential(nn.Linear(n_inputs, 2 * width), nn.GELU(), nn.Dropout())
        self.context = BiLstm(2 * width, width)
        n_inputs = 2 * width + spelling_width + self.tagger.n_parts
        self.lemmatizer = Rewriter(spec["lemmas"], n_inputs, width)
        labels = spec["entity_labels"]
        self.entities = EntityCrf(2 * width, labels) if labels else None

    @staticmethod
    def learn_spec(words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        return {
            "characters": SpellingEncoder.learn([*words, *(m.form for m in morphemes)]),
            "segments": RewriteTable.learn(zip(words, map(_forms, gold), strict=True)),
            "lemmas": RewriteTable.learn((m.form, (m.lemma,)) for m in morphemes),
            "tags": Tagger.learn((m.form, _tags(m)) for m in morphemes),
            "entity_labels": tag_labels(m.ent_tag for m in morphemes),
        }

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        words, tokens, segmenter_input = self._read_tokens(samples)
        segments = [_forms(analysis) for sample in samples for analysis in sample.gold]
        passages = [[m for analysis in sample.gold for m in analysis] for sample in samples]
        morphemes = [morpheme for passage in passages for morpheme in passage]
        forms = _forms(morphemes)
        tags = self.tagger.number([_tags(morpheme) for morpheme in morphemes])
        counts = self.tagger.look_up(forms, tags)
        states, spelling = self._read_segments(tokens, segments, list(map(len, passages)), counts)
        lemmatizer_input = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)
        loss = (
            self.segmenter.loss(segmenter_input, words, segments)
            + nn.functional.cross_entropy(self.tagger(states, counts), tags, reduction="sum")
            + self.lemmatizer.loss(lemmatizer_input, forms, [(m.lemma,) for m in morphemes])
        )
        if self.entities:
            loss += self.entities.loss(states, [[m.ent_tag for m in part] for part in passages])
        return loss

    def predict(self, samples: Sequence[Sample]) -> list[tuple[Morpheme, ...]]:
        words, tokens, segmenter_input = self._read_tokens(samples)
        segments = self.segmenter.predict(segmenter_input, words)
        sizes = map(len, segments)
        lengths = [sum(islice(sizes, len(sample.words))) for sample in samples]
        forms = [form for token in segments for form in token]
        counts = self.tagger.look_up(forms)
        states, spelling = self._read_segments(tokens, segments, lengths, counts)
        tags = self.tagger.choose(self.tagger(states, counts))
        lemmatizer_input = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)
        lemmas = self.lemmatizer.predict(lemmatizer_input, forms)
        paths = self.entities.predict(states, lengths) if self.entities else [[""] * len(forms)]
        ent_tags = [tag for path in paths for tag in path]
        morphemes = (
            Morpheme(form, lemma, ent_tag=ent_tag, **self.tagger.choices[number]._asdict())
            for form, (lemma,), number, ent_tag in zip(
                forms, lemmas, tags.tolist(), ent_tags, strict=True
            )
        )
        return [tuple(islice(morphemes, len(token))) for token in segments]

    def _read_tokens(self, samples: Sequence[Sample]) -> tuple[list[str], Tensor, Tensor]:
        words = [word for sample in samples for word in sample.words]
        tokens, spelling = self.reader(samples)
        return words, tokens, torch.cat([tokens, spelling], dim=1)

    def _read_segments(
        self, tokens: Tensor, segments: Sequence[Forms], lengths: Sequence[int], counts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A state in context, and a spelling, for each morpheme."""
        owners, places = torch.tensor(
            [
                (owner, min(i, _PLACES - 1) * _PLACES + min(len(forms) - 1 - i, _PLACES - 1))
                for owner, forms in enumerate(segments)
                for i in range(len(forms))
            ],
            device=tokens.device,
        ).T
        spelling = self.dropout(self.reader.spelling([f for forms in segments for f in forms]))
        features = [tokens[owners], spelling, self.places(places), self.tagger.describe(counts)]
        merged = self.merge(torch.cat(features, dim=1))
        return self.context(merged, lengths) + merged, spelling


def _forms(morphemes: Sequence[Morpheme]) -> Forms:
    return tuple(morpheme.form for morpheme in morphemes)


def _tags(morpheme: Morpheme) -> Tags:
    return Tags(morpheme.pos, morpheme.tag, morpheme.feats)

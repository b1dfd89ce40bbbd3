"""Tags, lemmas and entities of segments, however the segments were found."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

from ...doc.biose import tag_labels
from ...doc.morpheme import Morpheme
from ..crf import EntityCrf
from ..network import Network, Sample
from .alphabet import LemmaAlphabet
from .edit_scripts import Forms
from .lemma_table import LemmaTable
from .lemmatizer import Lemmatizer
from .spelling_rules import is_own_lemma, sign_pos, without_opening_quotes
from .tagger import Tagger, Tags


class LabellingNetwork(Network):
    """Its value for a word is a tuple of morphemes, without offsets.

    A subclass finds the segments, and gives each a state and a spelling.
    """

    def __init__(
        self, spec: dict[str, Any], *, state_width: int, spelling_width: int, lemma_width: int
    ) -> None:
        super().__init__(spec)
        self.tagger = Tagger(spec["tags"], state_width)
        n_inputs = state_width + spelling_width + self.tagger.n_parts
        self.lemmatizer: Lemmatizer | LemmaTable = (
            Lemmatizer(spec["lemmas"], n_inputs, lemma_width)
            if self.reads_encoder
            else LemmaTable(spec["lemmas"])
        )
        labels = spec["entity_labels"]
        self.entities = EntityCrf(state_width, labels) if labels else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        alphabet = LemmaAlphabet((m.form, m.lemma) for m in morphemes)
        with_lemmas = [m for m in morphemes if alphabet.allows(m.form, m.lemma)]
        return {
            "lemmas": (Lemmatizer if cls.reads_encoder else LemmaTable).learn(with_lemmas),
            "tags": Tagger.learn((m.form, tags_of(m)) for m in morphemes),
            "entity_labels": tag_labels(m.ent_tag for m in morphemes),
        }

    def look_up_gold(self, samples: Sequence[Sample]) -> tuple[Tensor, Tensor]:
        """The numbers of the gold tags, and the lexicon's counts without those occurrences."""
        morphemes = [m for sample in samples for m in _gold_morphemes(sample)]
        tags = self.tagger.number(list(map(tags_of, morphemes)))
        return tags, self.tagger.look_up(forms_of(morphemes), tags)

    def label_loss(
        self,
        samples: Sequence[Sample],
        states: Tensor,
        spelling: Tensor,
        tags: Tensor,
        counts: Tensor,
    ) -> Tensor:
        chunks = list(map(_gold_morphemes, samples))
        morphemes = [morpheme for chunk in chunks for morpheme in chunk]
        loss = nn.functional.cross_entropy(self.tagger(states, counts), tags, reduction="sum")
        if isinstance(self.lemmatizer, Lemmatizer):
            inputs = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)
            lemmas = [(morpheme.lemma,) for morpheme in morphemes]
            loss = loss + self.lemmatizer.loss(inputs, forms_of(morphemes), lemmas)
        if self.entities:
            loss += self.entities.loss(states, [[m.ent_tag for m in part] for part in chunks])
        return loss

    def label(
        self,
        samples: Sequence[Sample],
        segments: Sequence[Forms],
        states: Tensor,
        spelling: Tensor,
        counts: Tensor,
    ) -> list[tuple[Morpheme, ...]]:
        forms = [form for token in segments for form in token]
        tags = self.tagger.choose(self.tagger(states, counts))
        chosen = [self.tagger.choices[number] for number in tags.tolist()]
        if isinstance(self.lemmatizer, Lemmatizer):
            inputs = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)
            lemmas = [lemma for (lemma,) in self.lemmatizer.predict(inputs, forms)]
        else:
            look_up = self.lemmatizer.look_up
            lemmas = [look_up(f, t.pos, t.feats) for f, t in zip(forms, chosen, strict=True)]
        for i, form in enumerate(forms):
            if form.isalpha():
                continue
            if sign_pos(form):
                chosen[i] = self.tagger.fit_to_sign(form, chosen[i])
            elif is_own_lemma(form):
                lemmas[i] = form
        ent_tags = [""] * len(forms)
        if self.entities:
            paths = self.entities.predict(states, count_segments(samples, segments))
            ent_tags = without_opening_quotes([tag for path in paths for tag in path], segments)
        morphemes = (
            Morpheme(form, lemma, pos, tag, feats, ent_tag=ent_tag)
            for form, lemma, (pos, tag, feats), ent_tag in zip(
                forms, lemmas, chosen, ent_tags, strict=True
            )
        )
        return [tuple(islice(morphemes, len(token))) for token in segments]


def count_segments(samples: Sequence[Sample], segments: Sequence[Forms]) -> list[int]:
    """How many segments each sample has, given those of all their words."""
    sizes = map(len, segments)
    return [sum(islice(sizes, len(sample.words))) for sample in samples]


def forms_of(morphemes: Sequence[Morpheme]) -> Forms:
    return tuple(morpheme.form for morpheme in morphemes)


def tags_of(morpheme: Morpheme) -> Tags:
    return Tags(morpheme.pos, morpheme.tag, morpheme.feats)


def _gold_morphemes(sample: Sample) -> list[Morpheme]:
    return [morpheme for analysis in sample.gold for morpheme in analysis]

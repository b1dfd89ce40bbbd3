"""Tags, lemmas and entities of segments, however the segments were found."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, ClassVar, cast

import torch
from torch import Tensor, nn

from ...doc.biose import tag_labels
from ...doc.morpheme import Morpheme, make_morpheme
from ..crf import EntityCrf
from ..layers import cut_up
from ..network import Network, Sample
from .alphabet import LemmaAlphabet
from .caseless_lemma_table import CaselessLemmaTable
from .edit_scripts import Forms
from .entity_reader import EntityReader
from .lemma_table import LemmaTable
from .lemmatizer import Lemmatizer
from .spelling_rules import is_own_lemma, sign_pos, without_opening_quotes
from .tagger import Counts, Tagger, Tags


class LabellingNetwork(Network):
    """Its value for a word is a tuple of morphemes, without offsets.

    A subclass finds the segments, and gives each a state and a spelling.
    """

    lemma_table: ClassVar[type[LemmaTable | CaselessLemmaTable] | None] = None
    """What takes the place of a trained lemmatizer."""

    def __init__(
        self, spec: dict[str, Any], *, state_width: int, spelling_width: int, lemma_width: int
    ) -> None:
        super().__init__(spec)
        self.tagger = Tagger(spec["tags"], state_width)
        n_inputs = state_width + spelling_width + self.tagger.n_parts
        self.lemmatizer = (
            self.lemma_table(spec["lemmas"])
            if self.lemma_table
            else Lemmatizer(spec["lemmas"], n_inputs, lemma_width)
        )
        labels = spec["entity_labels"]
        self.entities = EntityCrf(state_width, labels) if labels else None
        self.entity_reader = EntityReader(spec, state_width) if spec.get("entity_reader") else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        alphabet = LemmaAlphabet((m.form, m.lemma) for m in morphemes)
        with_lemmas = [m for m in morphemes if alphabet.allows(m.form, m.lemma)]
        return {
            "lemmas": (cls.lemma_table or Lemmatizer).learn(with_lemmas),
            "tags": Tagger.learn((m.form, tags_of(m)) for m in morphemes),
            "entity_labels": tag_labels(m.ent_tag for m in morphemes),
        }

    def read_given(self, samples: Sequence[Sample], segments: Sequence[Forms]) -> Tensor:
        """The state of each of these segments, as in prediction."""
        raise NotImplementedError

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        self.eval()
        with torch.no_grad():
            states = self.read_given(samples, _gold_segments(samples))
        self.train()
        return self._entity_loss(samples, states)

    def tag_entities(self, samples: Sequence[Sample]) -> list[list[str]]:
        segments = _gold_segments(samples)
        states = self._read_entities(samples, segments, self.read_given(samples, segments))
        return cast(EntityCrf, self.entities).predict(states, count_segments(samples, segments))

    def look_up_gold(self, samples: Sequence[Sample]) -> tuple[Tensor, Counts]:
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
        counts: Counts,
    ) -> Tensor:
        morphemes = [morpheme for sample in samples for morpheme in _gold_morphemes(sample)]
        loss = nn.functional.cross_entropy(self.tagger(states, counts), tags, reduction="sum")
        if isinstance(self.lemmatizer, Lemmatizer):
            inputs = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)
            lemmas = [(morpheme.lemma,) for morpheme in morphemes]
            loss = loss + self.lemmatizer.loss(inputs, forms_of(morphemes), lemmas)
        return loss + self._entity_loss(samples, states) if self.entities else loss

    def label(
        self,
        samples: Sequence[Sample],
        segments: Sequence[Forms],
        states: Tensor,
        spelling: Tensor,
        counts: Counts,
    ) -> list[tuple[Morpheme, ...]]:
        forms = [form for token in segments for form in token]
        tags = self.tagger.choose(self.tagger(states, counts))
        chosen = list(map(self.tagger.choices.__getitem__, tags.tolist()))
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
            states = self._read_entities(samples, segments, states)
            paths = self.entities.predict(states, count_segments(samples, segments))
            ent_tags = without_opening_quotes([tag for path in paths for tag in path], segments)
        labelled = zip(forms, lemmas, chosen, ent_tags, strict=True)
        morphemes = tuple(
            [
                make_morpheme((form, lemma, pos, tag, feats, None, "", 0, 0, None, ent_tag))
                for form, lemma, (pos, tag, feats), ent_tag in labelled
            ]
        )
        return cut_up(morphemes, map(len, segments))

    def _entity_loss(self, samples: Sequence[Sample], states: Tensor) -> Tensor:
        entities = cast(EntityCrf, self.entities)
        tags = [[morpheme.ent_tag for morpheme in _gold_morphemes(sample)] for sample in samples]
        states = self._read_entities(samples, _gold_segments(samples), states)
        return entities.loss(states, tags)

    def _read_entities(
        self, samples: Sequence[Sample], segments: Sequence[Forms], states: Tensor
    ) -> Tensor:
        if self.entity_reader is None:
            return states
        sizes, lengths = list(map(len, segments)), count_segments(samples, segments)
        return self.entity_reader(samples, states, sizes, lengths)


def count_segments(samples: Sequence[Sample], segments: Sequence[Forms]) -> list[int]:
    """How many segments each sample has, given those of all their words."""
    sizes = map(len, segments)
    return [sum(islice(sizes, len(sample.words))) for sample in samples]


def forms_of(morphemes: Sequence[Morpheme]) -> Forms:
    return tuple(morpheme.form for morpheme in morphemes)


def tags_of(morpheme: Morpheme) -> Tags:
    return Tags(morpheme.pos, morpheme.tag, morpheme.feats)


def _gold_segments(samples: Sequence[Sample]) -> list[Forms]:
    return [forms_of(analysis) for sample in samples for analysis in sample.gold]


def _gold_morphemes(sample: Sample) -> list[Morpheme]:
    return [morpheme for analysis in sample.gold for morpheme in analysis]

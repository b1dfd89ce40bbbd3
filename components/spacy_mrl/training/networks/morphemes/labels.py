"""Tags, lemmas and entities of segments, however the segments were found."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, ClassVar, cast

import torch
from torch import Tensor, nn

from ....doc.biose import tag_labels
from ....doc.morpheme import Morpheme, make_morpheme
from ....runtime.morphemes.alphabet import LemmaAlphabet
from ....runtime.morphemes.caseless_lemma_table import CaselessLemmaTable
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.lemma_table import LemmaTable
from ....runtime.morphemes.spelling_rules import is_own_lemma, sign_pos, without_opening_quotes
from ..layers import cut_up
from ..network import Network, Sample
from ..teaching.adaptable_crf import AdaptableCrf
from ..teaching.adapter import Reading
from .entity_reader import EntityReader
from .lemmatizer import Lemmatizer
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
        self._state_width = state_width
        self.tagger = Tagger(spec["tags"], state_width)
        n_inputs = state_width + spelling_width + self.tagger.n_parts
        self.lemmatizer = (
            self.lemma_table(spec["lemmas"])
            if self.lemma_table
            else Lemmatizer(spec["lemmas"], n_inputs, lemma_width)
        )
        self.entities = AdaptableCrf(spec, state_width) if spec["entity_labels"] else None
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

    def extend_spec(self, gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        if not (new := self.tagger.list_new(tags_of(m) for analysis in gold for m in analysis)):
            return {}
        return {"tags": Tagger.extend(self.spec["tags"], new)}

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        if "tags" in changed:
            return {"tagger": Tagger(self.spec["tags"], self._state_width)}
        return {"entities": AdaptableCrf(self.spec, self._state_width)}

    def read_given(self, samples: Sequence[Sample], segments: Sequence[Forms]) -> Tensor:
        """The state of each of these segments, as in prediction."""
        raise NotImplementedError

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        segments, used = _gold_segments(samples), samples[0].used_labels or ()
        with self.frozen():
            reading = self._read_entities(samples, segments, self.read_given(samples, segments))
        return cast(AdaptableCrf, self.entities).adapter_loss(reading, _gold_tags(samples), used)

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
        if not self.entities:
            return loss
        reading = self._read_entities(samples, _gold_segments(samples), states)
        corrections = self.entities.correct(reading)
        return loss + self.entities.loss(reading.states, _gold_tags(samples), None, corrections)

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
            paths = self.entities.tag(self._read_entities(samples, segments, states))
            ent_tags = without_opening_quotes([tag for path in paths for tag in path], segments)
        labelled = zip(forms, lemmas, chosen, ent_tags, strict=True)
        morphemes = tuple(
            [
                make_morpheme((form, lemma, pos, tag, feats, None, "", 0, 0, None, ent_tag))
                for form, lemma, (pos, tag, feats), ent_tag in labelled
            ]
        )
        return cut_up(morphemes, map(len, segments))

    def _read_entities(
        self, samples: Sequence[Sample], segments: Sequence[Forms], states: Tensor
    ) -> Reading:
        sizes, lengths = list(map(len, segments)), count_segments(samples, segments)
        if self.entity_reader:
            states = self.entity_reader(samples, states, sizes, lengths)
        forms = [form for token in segments for form in token]
        return Reading(forms, lengths, states, [sample.vectors for sample in samples], sizes)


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


def _gold_tags(samples: Sequence[Sample]) -> list[list[str]]:
    return [[morpheme.ent_tag for morpheme in _gold_morphemes(sample)] for sample in samples]


def _gold_morphemes(sample: Sample) -> list[Morpheme]:
    return [morpheme for analysis in sample.gold for morpheme in analysis]

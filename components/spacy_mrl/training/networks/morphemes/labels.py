"""Tags, lemmas and entities of segments, however the segments were found."""

from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple, cast

import numpy
import torch
from torch import Tensor, nn

from ....doc.biose import tag_labels
from ....doc.morpheme import Analysis, Morpheme, Tags
from ....errors import MrlError
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.labelling import LabellingPredictor, SegmentFeatures
from ....runtime.morphemes.lemmas.alphabet import LemmaAlphabet
from ....runtime.morphemes.rewrites import LemmaRewrites, RewriteFeatures
from ....runtime.morphemes.tags import Counts, TagTable
from ....runtime.predictor import Spec
from ....runtime.samples import Sample
from ..layers import take
from ..network import Network
from ..teaching.adaptable_crf import AdaptableCrf
from ..teaching.adapter import Reading
from .candidates import Rewriter
from .entity_reader import EntityReader
from .tagger import Tagger


class Followed(NamedTuple):
    """What a network makes of the gold segments."""

    states: Tensor
    spelling: Tensor
    loss: Tensor | float
    """That of finding them."""


class LabellingNetwork(Network):
    """A subclass finds the segments, and gives each a state and a spelling."""

    predictor_class: ClassVar[type[LabellingPredictor]]

    def __init__(
        self, predictor: LabellingPredictor, state_width: int, spelling_width: int, lemma_width: int
    ) -> None:
        super().__init__(predictor)
        spec, self._state_width = predictor.spec, state_width
        self.tagger = Tagger(predictor.tags, state_width)
        self.lemmatizer = None
        if isinstance(predictor.lemmas, LemmaRewrites):
            n_inputs = state_width + spelling_width + self.tagger.n_parts
            self.lemmatizer = Rewriter(predictor.lemmas, n_inputs, lemma_width)
        self.entities = AdaptableCrf(spec, state_width) if spec["entity_labels"] else None
        self.entity_reader = EntityReader(spec, state_width) if spec.get("entity_reader") else None

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        alphabet = LemmaAlphabet((m.form, m.lemma) for m in morphemes)
        with_lemmas = [m for m in morphemes if alphabet.allows(m.form, m.lemma)]
        return {
            "lemmas": cls.predictor_class.lemma_class.learn(with_lemmas),
            "tags": TagTable.learn((m.form, tags_of(m)) for m in morphemes),
            "entity_labels": tag_labels(m.ent_tag for m in morphemes),
        }

    def list_entity_tags(self, gold: Sequence[Analysis]) -> list[Sequence[str]]:
        return [[morpheme.ent_tag] for analysis in gold for morpheme in analysis]

    def extend_spec(self, gold: Sequence[Analysis]) -> Spec:
        met = {tags_of(morpheme) for analysis in gold for morpheme in analysis}
        new = sorted(met - self.predictor.tags.numbers.keys())
        if any(not tags.pos for tags in new):
            raise MrlError(
                "Expected a POS on every morpheme to learn from. To teach entities alone, make the "
                "examples with spacy_mrl.make_example or spacy-mrl convert --segmenter."
            )
        return {"tags": TagTable.extend(self.spec["tags"], new)} if new else {}

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        if "tags" in changed:
            return {"tagger": Tagger(self.predictor.tags, self._state_width)}
        return {"entities": AdaptableCrf(self.spec, self._state_width)}

    def label(
        self, states: Tensor, spelling: Tensor, vectors: Tensor | None, features: SegmentFeatures
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Each segment's choice of tags, the scores of its entity tags, and its state.

        That is the input of `score_lemmas` if there is a lemmatizer, and else of `score_tags`.
        """
        tags = self.tagger.choose(self.tagger(states, features.counts))
        emissions = states[:, :0]
        if self.entities:
            emissions = self.entities(self._read_entities(states, vectors, features))
        if self.lemmatizer:
            states = torch.cat([states, spelling, take(self.tagger.parts, tags)], dim=1)
        return tags, emissions, states

    def score_tags(self, states: Tensor, counts: Counts) -> Tensor:
        return self.tagger(states, counts).log_softmax(dim=1)

    def score_lemmas(self, inputs: Tensor, rewrites: RewriteFeatures) -> Tensor:
        return cast(Rewriter, self.lemmatizer)(inputs, rewrites)

    def follow_gold(
        self, samples: Sequence[Sample], vectors: Tensor | None, features: SegmentFeatures
    ) -> Followed:
        """`features` are still arrays."""
        raise NotImplementedError

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        morphemes, vectors = list_gold(samples), self.join_vectors(samples)
        numbers = numpy.array([self.predictor.tags.numbers[tags_of(m)] for m in morphemes])
        features = self.predictor.describe_segments(samples, list_segments(samples), numbers)
        states, spelling, split_loss = self.follow_gold(samples, vectors, features)
        features, tags = self.to_tensors((features, numbers))
        scores = self.tagger(states, features.counts)
        loss = split_loss + nn.functional.cross_entropy(scores, tags, reduction="sum")
        if self.lemmatizer:
            allows = self.predictor.lemmas.alphabet.allows
            if known := {i: m for i, m in enumerate(morphemes) if allows(m.form, m.lemma)}:
                inputs = torch.cat([states, spelling, self.tagger.parts[tags]], dim=1)[list(known)]
                forms, lemmas = zip(*((m.form, (m.lemma,)) for m in known.values()), strict=True)
                loss = loss + self.lemmatizer.loss(inputs, forms, lemmas)
        if self.entities:
            emissions = self.entities(self._read_entities(states, vectors, features))
            loss = loss + self.entities.loss(emissions, _list_ent_tags(samples))
        return loss

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        vectors, used = self.join_vectors(samples), samples[0].used_labels or ()
        features = self.predictor.describe_segments(samples, list_segments(samples))
        with self.frozen():
            states = self.follow_gold(samples, vectors, features).states
            reading = self._read_entities(states, vectors, self.to_tensors(features))
        return cast(AdaptableCrf, self.entities).adapter_loss(
            reading, _list_ent_tags(samples), used
        )

    def _read_entities(
        self, states: Tensor, vectors: Tensor | None, features: SegmentFeatures
    ) -> Reading:
        if self.entity_reader:
            states = self.entity_reader(states, vectors, features)
        return Reading(states, vectors, features.owners.words, features.phrases)


def tags_of(morpheme: Morpheme) -> Tags:
    return Tags(morpheme.pos, morpheme.tag, morpheme.feats)


def forms_of(morphemes: Sequence[Morpheme]) -> Forms:
    return tuple(morpheme.form for morpheme in morphemes)


def list_segments(samples: Sequence[Sample]) -> list[Forms]:
    return [forms_of(analysis) for sample in samples for analysis in sample.gold]


def list_gold(samples: Sequence[Sample]) -> list[Morpheme]:
    return [morpheme for sample in samples for analysis in sample.gold for morpheme in analysis]


def _list_ent_tags(samples: Sequence[Sample]) -> list[list[str]]:
    return [[morpheme.ent_tag for morpheme in list_gold([sample])] for sample in samples]

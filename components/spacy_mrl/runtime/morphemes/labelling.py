"""Tags, lemmas and entities of segments, however the segments were found."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import ClassVar, NamedTuple

import numpy

from ...doc.morpheme import Tags
from ...lang.glossary import explain_tags
from ...word_caches import Recent
from ..arrays import Array, Layout, Owners, cut_up, lay_out, place_segments
from ..engine import Engine
from ..entity_chances import Chances, NearMisses, find_chances
from ..entity_tags import EntityTags
from ..phrases import Phrases, describe_phrases
from ..predictor import Predictor, Spec
from ..samples import Sample, count_words, list_words
from ..words import hash_parts
from .edit_scripts import Forms
from .lemmas.caseless_table import CaselessLemmaTable
from .lemmas.ranked import RankedLemmas
from .lemmas.table import LemmaTable
from .rewrites import LemmaRewrites
from .spelling_rules import is_own_lemma, sign_pos, without_opening_quotes
from .tags import Counts, TagTable

Lemmas = LemmaRewrites | LemmaTable | CaselessLemmaTable | RankedLemmas


class Analysed(NamedTuple):
    segments: list[Forms]
    """Those of each word. The other columns have a value a segment."""
    lemmas: list[str]
    tags: list[Tags]
    ent_tags: list[str]
    confidences: list[float]
    near_misses: list[NearMisses]


class SegmentFeatures(NamedTuple):
    owners: Owners
    layout: Layout
    counts: Counts
    phrases: Phrases | None
    parts: Array
    """Of each word, for the entity reader that a stored network may have."""


class Labels(NamedTuple):
    """Of a batch's segments."""

    forms: Sequence[str]
    choices: list[int]
    ent_tags: list[str]
    lengths: Sequence[int]
    lang: str


class LabellingPredictor(Predictor):
    """A subclass finds the segments, and has its network give `label` its scores for them."""

    lemma_class: ClassVar[type[Lemmas]] = LemmaRewrites

    def __init__(self, spec: Spec) -> None:
        if "lexicon" in spec["tags"]:  # as it is learnt, and as versions 1 and 2 store it
            spec = self.pack(spec)
        super().__init__(spec)
        self.lemmas = self.lemma_class(spec["lemmas"])
        self._lemmas: Recent[tuple[str, int], str] = Recent()
        self.grow(["tags"])

    @classmethod
    def pack(cls, spec: Spec) -> Spec:
        """With its tables of words as arrays."""
        return spec | {"tags": TagTable.pack(spec["tags"])}

    @property
    def labels(self) -> list[str]:
        return sorted({tags.pos for tags in self.tags.choices} - {""}) + self.spec["entity_labels"]

    def grow(self, changed: Collection[str]) -> None:
        if "tags" in changed:
            self.tags: TagTable = TagTable(self.spec["tags"])
            explain_tags(self.tags.choices)
        self.entity_tags = EntityTags(self.spec["entity_labels"])

    def describe_segments(
        self,
        samples: Sequence[Sample],
        segments: Sequence[Forms],
        gold_tags: numpy.ndarray | None = None,
    ) -> SegmentFeatures:
        forms, sizes = list_forms(segments), list(map(len, segments))
        lengths = list(map(sum, cut_up(sizes, count_words(samples))))
        has_parts = self.spec.get("entity_reader") and not self.reads_encoder
        return SegmentFeatures(
            place_segments(sizes),
            lay_out(lengths),
            self.tags.look_up(forms, gold_tags),
            describe_phrases(forms, lengths) if "adapted_labels" in self.spec else None,
            hash_parts(list_words(samples)) if has_parts else None,
        )

    def label(
        self,
        engine: Engine,
        samples: Sequence[Sample],
        segments: list[Forms],
        features: SegmentFeatures,
        scores: Sequence[numpy.ndarray],
    ) -> list[Analysed]:
        choices, emissions, states = scores
        forms, lengths = list_forms(segments), features.layout.lengths.tolist()
        ent_tags, numbers = [""] * len(forms), choices.tolist()
        chances = Chances([0.0] * len(forms), [()] * len(forms))
        allowed: dict[int, list[str]] = {}
        if self.spec["entity_labels"]:
            emissions = self.restrict(emissions, forms, lengths, samples[0].lang)
            crf = emissions, engine.get_weights("entities.transitions")
            ent_tags = without_opening_quotes(self.entity_tags.decode(*crf, lengths), segments)
            labels = Labels(forms, numbers, ent_tags, lengths, samples[0].lang)
            allowed = self.revise(engine, states, labels)
            chances = find_chances(self.entity_tags, *crf, lengths, ent_tags)
        lemmas = self._lemmas.get(list(zip(forms, numbers, strict=True)), self._look_up)
        if isinstance(self.lemmas, LemmaRewrites):
            chosen = self.lemmas.choose(engine, "score_lemmas", states, forms)
            lemmas = [own or lemma for own, (lemma,) in zip(lemmas, chosen, strict=True)]
        for i, own in allowed.items():
            lemmas[i] = lemmas[i] if lemmas[i] in own else own[0]
        tags = list(map(self.tags.choices.__getitem__, numbers))
        for i in [i for i, form in enumerate(forms) if not form.isalpha() and sign_pos(form)]:
            tags[i] = self.tags.fit_to_sign(forms[i], tags[i])
        columns = (cut_up(column, lengths) for column in (lemmas, tags, ent_tags, *chances))
        return list(map(Analysed, cut_up(segments, count_words(samples)), *columns))

    def restrict(
        self, emissions: numpy.ndarray, forms: Sequence[str], lengths: Sequence[int], lang: str
    ) -> numpy.ndarray:
        """Bar the entity tags that rules leave out, in chunks of these lengths."""
        return emissions

    def revise(self, engine: Engine, states: Array, labels: Labels) -> dict[int, list[str]]:
        """Mend the choices of tags and the entity tags in place, now that both are known.

        Returns the lemmas that some of the segments are held to, the best first.
        """
        return {}

    def find_lemmas(self, forms: Sequence[str], tags: Sequence[Tags]) -> list[str]:
        """Each is "" if the network is to find it."""
        if not isinstance(table := self.lemmas, LemmaTable | CaselessLemmaTable):
            return [""] * len(forms)
        return [table.look_up(f, own.pos, own.feats) for f, own in zip(forms, tags, strict=True)]

    def _look_up(self, keys: Sequence[tuple[str, int]]) -> list[str]:
        """The lemma of each form, with its choice of tags."""
        forms, chosen = [form for form, _ in keys], [self.tags.choices[i] for _, i in keys]
        pairs = zip(forms, self.find_lemmas(forms, chosen), strict=True)
        return [form if is_own_lemma(form) else lemma for form, lemma in pairs]


def list_forms(segments: Sequence[Forms]) -> list[str]:
    return list(chain.from_iterable(segments))

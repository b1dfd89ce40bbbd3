"""Segment tokens by edit scripts, then label the segments in their own context."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from ....characters import fold_case
from ....doc.morpheme import Morpheme
from ....runtime.morphemes import word_list
from ....runtime.morphemes.affixes import AffixTable, SuffixRule
from ....runtime.morphemes.caseless_lemma_table import CaselessLemmaTable
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.lemma_table import LemmaTable
from ....runtime.morphemes.name_table import NameTable
from ....runtime.morphemes.rewrites import RewriteTable
from ....runtime.morphemes.spelling_rules import mend_segments
from ..layers import N_PLACES, PLACE_WIDTH, Gelu, SpellingEncoder, number_distinct, place_segments
from ..lstm import BiLstm
from ..network import Sample
from ..word_inputs import TokenReader
from .labels import LabellingNetwork, count_segments, forms_of
from .rewriter import Rewriter
from .segmenter import Segmenter
from .tagger import Counts


class MorphemeNetwork(LabellingNetwork):
    """Chooses a token's prefix rule and its suffix rule, each from the treebank's."""

    segment_table: type[AffixTable] | type[RewriteTable] = AffixTable

    def __init__(self, spec: dict[str, Any], *, width: int, spelling_width: int) -> None:
        super().__init__(
            spec, state_width=2 * width, spelling_width=spelling_width, lemma_width=width
        )
        self.reader = TokenReader(spec, width, spelling_width)
        self.segmenter = self._make_segmenter(self.reader.n_outputs + spelling_width, width)
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        self.dropout = nn.Dropout()
        n_inputs = self.reader.n_outputs + spelling_width + PLACE_WIDTH + self.tagger.n_parts
        n_inputs += self._count_form_features()
        self.merge = nn.Sequential(nn.Linear(n_inputs, 2 * width), Gelu(), nn.Dropout())
        self.context = BiLstm(2 * width, width)

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        segments = list(map(forms_of, gold))
        return super().learn_spec(words, gold) | {
            "characters": SpellingEncoder.learn([*words, *(f for fs in segments for f in fs)]),
            "segments": cls.segment_table.learn(zip(words, segments, strict=True)),
        }

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        words, tokens, segmenter_input = self._read_tokens(samples)
        segments = [forms_of(analysis) for sample in samples for analysis in sample.gold]
        tags, counts = self.look_up_gold(samples)
        states, spelling = self._read_segments(samples, tokens, segments, counts)
        label_loss = self.label_loss(samples, states, spelling, tags, counts)
        return label_loss + self.segmenter.loss(segmenter_input, words, segments)

    def predict(self, samples: Sequence[Sample]) -> list[tuple[Morpheme, ...]]:
        words, tokens, segmenter_input = self._read_tokens(samples)
        segments = mend_segments(
            words,
            self.segmenter.predict(segmenter_input, words),
            lambda rows, texts: self.segmenter.predict(segmenter_input[rows], texts),
            self.segmenter.table.lexicon,
        )
        counts = self.tagger.look_up([form for token in segments for form in token])
        states, spelling = self._read_segments(samples, tokens, segments, counts)
        return self.label(samples, segments, states, spelling, counts)

    def read_given(self, samples: Sequence[Sample], segments: Sequence[Forms]) -> Tensor:
        counts = self.tagger.look_up([form for token in segments for form in token])
        return self._read_segments(samples, self.reader(samples)[0], segments, counts)[0]

    def _make_segmenter(self, n_inputs: int, width: int) -> Segmenter | Rewriter:
        return Segmenter(self.spec["segments"], self.tagger, n_inputs, width)

    def _read_tokens(self, samples: Sequence[Sample]) -> tuple[list[str], Tensor, Tensor]:
        words = [word for sample in samples for word in sample.words]
        tokens, spelling = self.reader(samples)
        return words, tokens, torch.cat([tokens, spelling], dim=1)

    def _read_segments(
        self, samples: Sequence[Sample], tokens: Tensor, segments: Sequence[Forms], counts: Counts
    ) -> tuple[Tensor, Tensor]:
        """A state in context, and a spelling, for each morpheme."""
        owners, places = place_segments(list(map(len, segments)), tokens.device)
        forms = [form for token in segments for form in token]
        spelling = self.dropout(self.reader.spelling(forms))
        features = [tokens[owners], spelling, self.places(places), self.tagger.describe(counts)]
        merged = self.merge(torch.cat([*features, *self._describe_forms(samples, forms)], dim=1))
        return self.context(merged, count_segments(samples, segments)) + merged, spelling

    def _count_form_features(self) -> int:
        return 0

    def _describe_forms(self, samples: Sequence[Sample], forms: Sequence[str]) -> list[Tensor]:
        return []


class SmallMorphemeNetwork(MorphemeNetwork):
    """Reads no encoder. A list of common words tells it which unseen stems are words."""

    reads_encoder = False
    lemma_table: ClassVar[type[LemmaTable | CaselessLemmaTable]] = LemmaTable

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        spec = super().learn_spec(words, gold)
        # A suffix rule that takes no letter fits every word, so a few multiply the candidates
        # several times over. The words that need one are common, and the lexicon has them.
        plain, *others = spec["segments"]["endings"]
        spec["segments"]["endings"] = [plain, *(e for e in others if SuffixRule(*e).strip_end)]
        return spec

    @classmethod
    def add_language(cls, spec: dict[str, Any], lang: str) -> None:
        spec["segments"]["word_list"] = word_list.WordList.learn(lang)

    def _count_form_features(self) -> int:
        return word_list.N_FEATURES

    def _describe_forms(self, samples: Sequence[Sample], forms: Sequence[str]) -> list[Tensor]:
        table: Any = self.segmenter.table
        distinct, rows = number_distinct(forms)
        levels = table.word_list.describe([fold_case(form).strip("_") for form in distinct])
        return [torch.from_numpy(levels[rows]).to(self.places.weight)]


class SmallGazetteerNetwork(SmallMorphemeNetwork):
    """It also knows the names of its training data, and finds lemmas whatever their capitals."""

    lemma_table = CaselessLemmaTable

    @cached_property
    def names(self) -> NameTable:
        return NameTable(self.spec["names"])

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        names = NameTable.learn(forms_of(morphemes), [m.ent_tag for m in morphemes])
        return super().learn_spec(words, gold) | {"names": names}

    def _count_form_features(self) -> int:
        return super()._count_form_features() + self.names.n_features

    def _describe_forms(self, samples: Sequence[Sample], forms: Sequence[str]) -> list[Tensor]:
        gold = [""] * len(forms)
        if self.training:
            gold = [m.ent_tag for sample in samples for analysis in sample.gold for m in analysis]
        names = torch.from_numpy(self.names.describe(forms, gold)).to(self.places.weight)
        return [*super()._describe_forms(samples, forms), names]


class WholeScriptNetwork(MorphemeNetwork):
    """Chooses a whole script, so a prefix rule and a suffix rule must have been seen together."""

    segment_table = RewriteTable

    def _make_segmenter(self, n_inputs: int, width: int) -> Rewriter:
        return Rewriter(self.spec["segments"], n_inputs, width)

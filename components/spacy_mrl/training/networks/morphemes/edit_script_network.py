"""Segment tokens by edit scripts, then label the segments in their own context."""

from collections.abc import Sequence
from typing import ClassVar

import torch
import wordfreq
from torch import Tensor, nn

from ....doc.morpheme import Analysis
from ....runtime.arrays import N_PLACES, Layout, lay_out
from ....runtime.morphemes.affix_rules import AffixRules, SuffixRule
from ....runtime.morphemes.edit_script_predictor import (
    EditScriptPredictor,
    FormFeatures,
    SmallGazetteerPredictor,
    SmallPredictor,
    SplitFeatures,
    WholeScriptPredictor,
    WordFeatures,
)
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.labelling import SegmentFeatures, list_forms
from ....runtime.morphemes.lexicon_predictor import LexiconPredictor, SmallLexiconPredictor
from ....runtime.morphemes.name_table import NameTable
from ....runtime.morphemes.rewrites import RewriteFeatures, RewriteTable
from ....runtime.predictor import Spec
from ....runtime.samples import Sample, count_words, list_words
from ....runtime.words import Alphabet
from ..layers import PLACE_WIDTH, Gelu, pad_scores, take
from ..lstm import BiLstm
from ..word_inputs import TokenReader
from .candidates import Rewriter, Segmenter
from .labels import Followed, LabellingNetwork, forms_of, list_gold, list_segments

_AS_NEW_RATE = 0.3
_UNLISTED_RATE = 0.1
"""How often a word's readings are hidden in training, as if the lexicon lacked it."""
_WORD_LIST_SIZE = 250_000
_MANY_HASHED_ROWS = 2**15


class EditScriptNetwork(LabellingNetwork):
    """`read_words` and `read_forms` see no context, so prediction runs them once for each type."""

    predictor_class: ClassVar[type[EditScriptPredictor]] = EditScriptPredictor
    split_rules: ClassVar[type[AffixRules | RewriteTable]] = AffixRules

    def __init__(self, predictor: EditScriptPredictor, *, width: int, spelling_width: int) -> None:
        super().__init__(predictor, 2 * width, spelling_width, lemma_width=width)
        self._n_listed = 1 + len(predictor.lexicon.labels) if predictor.lexicon else 0
        self.reader = TokenReader(predictor.spec, width, spelling_width, self._n_listed)
        self.segmenter = self._make_segmenter(2 * width + spelling_width, width)
        self.places = nn.Embedding(N_PLACES, PLACE_WIDTH)
        self.dropout = nn.Dropout()
        n_evidence = predictor.describe_forms(["a"]).evidence.shape[1]
        self._merged_widths = [2 * width, spelling_width, PLACE_WIDTH, n_evidence]
        merge = nn.Linear(sum(self._merged_widths), 2 * width)
        self.merge = nn.Sequential(merge, Gelu(), nn.Dropout())
        self.context = BiLstm(2 * width, width)

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        segments = list(map(forms_of, gold))
        return super().learn_spec(words, gold, lang) | {
            "characters": Alphabet.learn([*words, *list_forms(segments)]),
            "segments": cls.split_rules.learn(zip(words, segments, strict=True)),
        }

    def read_words(self, words: WordFeatures) -> Tensor:
        """What each word adds to any encoder's vector: its embedding, or its readings, or both.

        Its spelling follows.
        """
        inputs = [self.reader(None, words.parts)] if self.reader.hashed else []
        inputs += [self.reader.features(words.evidence.float())] if self.reader.features else []
        spelling = self.reader.spelling(words.letters)
        return torch.cat([sum(inputs[1:], inputs[0]), spelling], dim=1) if inputs else spelling

    def read_tokens(self, words: Tensor, vectors: Tensor | None, layout: Layout) -> Tensor:
        """Each token's state in context, and its spelling."""
        if not self.reader.hashed:
            inputs, width = self.reader(vectors), self.reader.n_outputs
            if self.reader.features:
                inputs, words = inputs + words[:, :width], words[:, width:]
            words = torch.cat([inputs, words], dim=1)
        return torch.cat(self.reader.read(words, layout), dim=1)

    def score_splits(self, tokens: Tensor, splits: SplitFeatures | RewriteFeatures) -> Tensor:
        return self.segmenter(tokens, splits)

    def read_forms(self, forms: FormFeatures) -> Tensor:
        """What each form adds to its segment's input and, for a lemmatizer, its spelling."""
        _, by_spelling, _, by_evidence = self._split_merge()
        spelling = self.dropout(self.reader.spelling(forms.letters))
        share = nn.functional.linear(spelling, by_spelling, self.merge[0].bias)  # type: ignore[arg-type]
        share = share + forms.evidence @ by_evidence.T
        return torch.cat([share, spelling], dim=1) if self.lemmatizer else share

    def label_segments(
        self, tokens: Tensor, forms: Tensor, vectors: Tensor | None, features: SegmentFeatures
    ) -> tuple[Tensor, Tensor, Tensor]:
        return self.label(*self._read_segments(tokens, forms, features), vectors, features)

    def follow_gold(
        self, samples: Sequence[Sample], vectors: Tensor | None, features: SegmentFeatures
    ) -> Followed:
        words, segments, describe = list_words(samples), list_segments(samples), self.predictor
        of_words = describe.describe_words(words)
        left_out = [m.ent_tag for m in list_gold(samples)] if self.training else ()
        of_forms = describe.describe_forms(list_forms(segments), features.counts, left_out)
        if self.training and self._n_listed:
            is_unlisted = (torch.rand(len(words)) < _UNLISTED_RATE).numpy()
            of_words.evidence[is_unlisted] = 0
            of_forms.evidence[is_unlisted[features.owners.words], -self._n_listed :] = 0
        types = self.read_words(self.to_tensors(of_words))
        tokens = self.read_tokens(types, vectors, self.to_tensors(lay_out(count_words(samples))))
        forms = self.read_forms(self.to_tensors(of_forms))
        states, spelling = self._read_segments(tokens, forms, self.to_tensors(features))
        loss = self._split_loss(tokens, words, segments) if self.training else 0.0
        return Followed(states, spelling, loss)

    def _make_segmenter(self, n_inputs: int, width: int) -> Segmenter | Rewriter:
        return Segmenter(self.predictor.splits, self.tagger.n_parts, n_inputs, width)

    def _split_loss(
        self, tokens: Tensor, words: Sequence[str], gold: Sequence[Forms]
    ) -> Tensor | float:
        if not self.predictor.splits_words:
            return 0.0
        is_new = (torch.rand(len(words)) < _AS_NEW_RATE).tolist()
        options = self.predictor.splits.training_splits(words, gold, is_new)
        splits, sizes = self.to_tensors(self.predictor.describe_splits(options))
        return -pad_scores(self.score_splits(tokens, splits), sizes).log_softmax(dim=1)[:, 0].sum()

    def _read_segments(
        self, tokens: Tensor, forms: Tensor, features: SegmentFeatures
    ) -> tuple[Tensor, Tensor]:
        """A state in context, and a spelling, for each morpheme."""
        by_token, _, by_place, _ = self._split_merge()
        width = self.reader.n_outputs
        inputs = (
            take(tokens[:, :width] @ by_token.T, features.owners.words)
            + take(self.places.weight @ by_place.T, features.owners.places)
            + forms[:, :width]
        )
        merged = self.merge[2](self.merge[1](inputs))
        return self.context(merged, features.layout) + merged, forms[:, width:]

    def _split_merge(self) -> Sequence[Tensor]:
        return self.merge[0].weight.split(self._merged_widths, dim=1)  # type: ignore[operator]


class SmallNetwork(EditScriptNetwork):
    predictor_class: ClassVar[type[EditScriptPredictor]] = SmallPredictor

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        spec = super().learn_spec(words, gold, lang)
        # A suffix rule that takes no letter fits every word, so a few multiply the candidates
        # several times over. The words that need one are common, and the lexicon has them.
        plain, *others = spec["segments"]["endings"]
        spec["segments"]["endings"] = [plain, *(e for e in others if SuffixRule(*e).strip_end)]
        spec["segments"]["word_list"] = _list_common_words(lang)
        return spec


class SmallGazetteerNetwork(SmallNetwork):
    predictor_class: ClassVar[type[EditScriptPredictor]] = SmallGazetteerPredictor

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        names = NameTable.learn(forms_of(morphemes), [m.ent_tag for m in morphemes])
        return super().learn_spec(words, gold, lang) | {"names": names}


class LexiconNetwork(SmallGazetteerNetwork):
    predictor_class = LexiconPredictor


class SmallLexiconNetwork(SmallGazetteerNetwork):
    predictor_class = SmallLexiconPredictor

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        return super().learn_spec(words, gold, lang) | {"hashed_rows": _MANY_HASHED_ROWS}


class WholeScriptNetwork(EditScriptNetwork):
    predictor_class, split_rules = WholeScriptPredictor, RewriteTable

    def _make_segmenter(self, n_inputs: int, width: int) -> Rewriter:
        return Rewriter(self.predictor.splits, n_inputs, width)

    def _split_loss(self, tokens: Tensor, words: Sequence[str], gold: Sequence[Forms]) -> Tensor:
        return self.segmenter.loss(tokens, words, gold)  # type: ignore[operator]


def _list_common_words(lang: str) -> list[str]:
    """wordfreq's, in bands by their rarity. For a language that it lacks, none."""
    bands, size = [], 0
    for band in wordfreq.get_frequency_list(lang) if lang in wordfreq.available_languages() else ():
        if (size := size + len(band)) > _WORD_LIST_SIZE:
            break
        bands.append(" ".join(band))
    return bands

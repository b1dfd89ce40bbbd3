"""Segment tokens by edit scripts, then label the segments in their own context."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy

from ...characters import fold_case
from ..arrays import Array, choose_best, lay_out
from ..engine import Engine
from ..predictor import Spec
from ..samples import Sample, count_words, join_vectors, list_words
from ..words import Alphabet, Letters, hash_parts
from .affixes import AffixTable, Splits, list_prefixes
from .caseless_lemma_table import CaselessLemmaTable
from .edit_scripts import Forms
from .labelling import Analysed, LabellingPredictor, list_forms
from .lemma_table import LemmaTable
from .name_table import NameTable
from .rewrites import RewriteTable
from .spelling_rules import mend_segments
from .tags import Counts
from .word_list import WordList


class WordFeatures(NamedTuple):
    letters: Letters
    parts: Array
    """If there is no encoder."""


class FormFeatures(NamedTuple):
    letters: Letters
    evidence: Array
    """How the treebank tags it and, if there is no encoder, what the lists of words say."""


class SplitFeatures(NamedTuple):
    """A row a candidate split."""

    words: Array
    stems: Array
    """Its row of `stem_tags`."""
    stem_tags: Array
    parts: Array
    letters: Array
    counts: Array


class EditScriptPredictor(LabellingPredictor):
    """Chooses a token's prefix rule and its suffix rule, each from the treebank's."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.alphabet = Alphabet(spec["characters"])
        self.names = NameTable(spec["names"]) if "names" in spec else None
        segments, self.word_list = spec["segments"], None
        if "word_list" in segments:
            self.word_list = WordList(segments["word_list"], list_prefixes(segments))
        commonest = {word: forms for word, forms, _ in reversed(segments["lexicon"])}
        self._respelt = {w: tuple(fs) for w, fs in commonest.items() if fs[0] != w or len(fs) > 1}
        has_splits = any(len(forms) > 1 for _, forms, _ in segments["lexicon"])
        self.splits_words = has_splits or any(map(str.isalpha, self._respelt))
        """If the treebank says no more than that „ is read as ", there is nothing to choose."""
        if self.splits_words:
            _ = self.splits  # while the spec is whole

    @cached_property
    def splits(self) -> AffixTable:
        return AffixTable(self.spec["segments"], self.word_list)

    def describe_words(self, words: Sequence[str]) -> WordFeatures:
        parts = None if self.reads_encoder else hash_parts(words)
        return WordFeatures(self.alphabet.spell(words), parts)

    def describe_forms(
        self, forms: Sequence[str], counts: Counts | None = None, ent_tags: Sequence[str] = ()
    ) -> FormFeatures:
        """In training, the `counts` and the table of names leave out each form's own gold."""
        columns = [self.tags.share_parts(counts or self.tags.look_up(forms), len(forms))]
        if self.word_list:
            columns.append(self.word_list.describe([fold_case(f).strip("_") for f in forms]))
        if self.names:
            columns.append(self.names.describe(forms, ent_tags or [""] * len(forms)))
        return FormFeatures(self.alphabet.spell(forms), numpy.hstack(columns, dtype=numpy.float32))

    def describe_splits(self, options: Sequence[Splits]) -> tuple[SplitFeatures, numpy.ndarray]:
        """And how many candidates each word has."""
        sizes = numpy.array([len(found.ids) for found in options])
        ids = numpy.concatenate([found.ids for found in options], dtype=numpy.int64)
        numbers, rows = numpy.unique(ids[:, 0], return_inverse=True)
        stems = list(map(self.splits.stems.__getitem__, numbers.tolist()))
        parts, letters = numpy.hsplit(ids[:, 1:], [self.splits.n_parts_a_split])
        features = SplitFeatures(
            numpy.arange(len(sizes)).repeat(sizes),
            rows,
            self.tags.share_parts(self.tags.look_up(stems), len(stems)),
            parts,
            letters,
            numpy.concatenate([found.features for found in options]),
        )
        return features, sizes

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Analysed]:
        words, vectors = list_words(samples), join_vectors(samples)
        types = engine.read_types("read_words", words, self.describe_words)
        (tokens,) = engine.run("read_tokens", types, vectors, lay_out(count_words(samples)))
        segments = mend_segments(
            words,
            self._split(engine, tokens, words),
            lambda rows, texts: self._split(engine, tokens[rows], texts),
            self.splits.lexicon.rewrites if self.splits_words else lambda word: [],
        )
        forms = engine.read_types("read_forms", list_forms(segments), self.describe_forms)
        features = self.describe_segments(samples, segments)
        scores = engine.run("label_segments", tokens, forms, vectors, features)
        return self.label(engine, samples, segments, features, scores)

    def _split(self, engine: Engine, tokens: numpy.ndarray, words: Sequence[str]) -> list[Forms]:
        if not self.splits_words:
            return list(map(self._respelt.get, words, zip(words)))
        options = self.splits.splits(words)
        features, sizes = self.describe_splits(options)
        best = choose_best(engine.run("score_splits", tokens, features)[0], sizes)
        return [found.outputs[i] for found, i in zip(options, best, strict=True)]


class SmallPredictor(EditScriptPredictor):
    """Reads no encoder. A list of common words tells it which unseen stems are words."""

    reads_encoder = False
    lemma_class = LemmaTable


class SmallGazetteerPredictor(EditScriptPredictor):
    """It also knows the names of its training data, and finds lemmas whatever their capitals."""

    reads_encoder = False
    lemma_class = CaselessLemmaTable


class WholeScriptPredictor(EditScriptPredictor):
    """Chooses a whole script, so a prefix rule and a suffix rule must have been seen together."""

    @cached_property
    def splits(self) -> RewriteTable:  # type: ignore[override]
        return RewriteTable(self.spec["segments"])

    def _split(self, engine: Engine, tokens: numpy.ndarray, words: Sequence[str]) -> list[Forms]:
        if not self.splits_words:
            return super()._split(engine, tokens, words)
        return self.splits.choose(engine, "score_splits", tokens, words)

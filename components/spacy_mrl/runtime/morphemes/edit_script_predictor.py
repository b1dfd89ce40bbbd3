"""Segment tokens by edit scripts, then label the segments in their own context."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy

from ...characters import fold_case
from ..arrays import Array, choose_best, lay_out
from ..engine import Engine
from ..predictor import Spec
from ..samples import Sample, count_words, join_vectors, list_words
from ..word_table import hash_words
from ..words import N_HASHED_ROWS, Alphabet, Letters, hash_parts
from .affixes import AffixTable, Splits
from .edit_scripts import Forms
from .labelling import Analysed, LabellingPredictor, list_forms
from .lemmas.caseless_table import CaselessLemmaTable
from .lemmas.table import LemmaTable
from .lexicon import Lexicon
from .name_table import NameTable
from .rewrites import RewriteTable
from .spelling_rules import mend_segments
from .tags import Counts


class WordFeatures(NamedTuple):
    letters: Letters
    parts: Array
    """If there is no encoder."""
    evidence: Array
    """If there is a lexicon."""


class FormFeatures(NamedTuple):
    letters: Letters
    evidence: Array
    """How the treebank tags it, and what any lists of words say, the lexicon last."""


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

    split_table: ClassVar[type[AffixTable | RewriteTable]] = AffixTable

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        spec = self.spec
        self.alphabet = Alphabet(spec["characters"])
        self.names = NameTable(spec["names"]) if "names" in spec else None
        self.lexicon = Lexicon(spec["lexicon"]) if "lexicon" in spec else None
        self.splits = self._open_splits()
        self._word_list = getattr(self.splits, "word_list", None)
        self._respelt = {word: tuple(forms) for word, forms in spec.get("respelt", [])}
        self.splits_words = "respelt" not in spec
        self._n_hashed_rows = spec.get("hashed_rows", N_HASHED_ROWS)

    @classmethod
    def pack(cls, spec: Spec) -> Spec:
        packed, segments = super().pack(spec), spec["segments"]
        commonest = {word: forms for word, forms, _ in reversed(segments["lexicon"])}
        respelt = {word: forms for word, forms in commonest.items() if tuple(forms) != (word,)}
        has_splits = any(len(forms) > 1 for _, forms, _ in segments["lexicon"])
        # If the treebank says no more than that „ is read as ", there is nothing to choose.
        if not has_splits and not any(map(str.isalpha, respelt)):
            packed["respelt"], segments = list(respelt.items()), segments | {"lexicon": []}
        if "names" in spec:
            packed["names"] = NameTable.pack(spec["names"])
        is_affixes = cls.split_table is AffixTable
        return packed | {"segments": AffixTable.pack(segments) if is_affixes else segments}

    def describe_words(self, words: Sequence[str]) -> WordFeatures:
        parts = None if self.reads_encoder else hash_parts(words, self._n_hashed_rows)
        evidence = self.lexicon and self.lexicon.describe(list(map(fold_case, words)))
        return WordFeatures(self.alphabet.spell(words), parts, evidence)

    def describe_forms(
        self, forms: Sequence[str], counts: Counts | None = None, ent_tags: Sequence[str] = ()
    ) -> FormFeatures:
        """In training, the `counts` and the table of names leave out each form's own gold."""
        columns = [self.tags.share_parts(counts or self.tags.look_up(forms), len(forms))]
        if self._word_list or self.lexicon:
            hashes = hash_words([fold_case(form).strip("_") for form in forms])
        if self._word_list:
            columns.append(self._word_list.describe(hashes))
        if self.names:
            columns.append(self.names.describe(forms, ent_tags))
        if self.lexicon:
            columns.append(self.lexicon.describe(hashes))
        return FormFeatures(self.alphabet.spell(forms), numpy.hstack(columns, dtype=numpy.float32))

    def describe_splits(self, options: Sequence[Splits]) -> tuple[SplitFeatures, numpy.ndarray]:
        """And how many candidates each word has."""
        packed, row = [rows for _, rows in options], self.splits.row
        sizes = numpy.array(list(map(len, packed))) // row.itemsize
        splits = numpy.frombuffer(b"".join(packed), row)
        stems, rows = numpy.unique(splits["stem"], return_inverse=True)
        features = SplitFeatures(
            numpy.arange(len(sizes)).repeat(sizes),
            rows,
            self.tags.share_parts(self.tags.look_up(stems), len(stems)),
            splits["parts"].astype(numpy.int64),
            splits["letters"].astype(numpy.int64),
            splits["features"].copy(),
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
            self.splits.list_seen if self.splits_words else lambda word: [],
        )
        forms = engine.read_types("read_forms", list_forms(segments), self.describe_forms)
        features = self.describe_segments(samples, segments)
        scores = engine.run("label_segments", tokens, forms, vectors, features)
        return self.label(engine, samples, segments, features, scores)

    def _open_splits(self) -> AffixTable:
        return AffixTable(self.spec["segments"], self.lexicon)

    def _split(self, engine: Engine, tokens: numpy.ndarray, words: Sequence[str]) -> list[Forms]:
        if not self.splits_words:
            return list(map(self._respelt.get, words, zip(words)))
        options = self.splits.splits(words)
        features, sizes = self.describe_splits(options)
        best = choose_best(engine.run("score_splits", tokens, features)[0], sizes)
        return [outputs[i] for (outputs, _), i in zip(options, best, strict=True)]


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

    split_table = RewriteTable

    def _open_splits(self) -> RewriteTable:  # type: ignore[override]
        return RewriteTable(self.spec["segments"])

    def _split(self, engine: Engine, tokens: numpy.ndarray, words: Sequence[str]) -> list[Forms]:
        if not self.splits_words:
            return super()._split(engine, tokens, words)
        return self.splits.choose(engine, "score_splits", tokens, words)  # type: ignore[attr-defined]

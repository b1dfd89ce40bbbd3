"""`mrl_morphemes`: segments, POS, features, lemmas and morpheme entities."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..characters import fold_case
from ..doc.biose import tag_labels
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis, Entry, Morpheme
from ..doc.table import MorphemeTable, write_table
from ..doc.words import Words, read_words
from ..errors import MrlError
from ..formats.lexicons import read_lexicon
from ..runtime.arrays import list_columns
from ..runtime.morphemes.edit_scripts import Forms
from ..runtime.morphemes.labelling import Analysed, list_forms
from ..runtime.morphemes.lexicon import Lexicon
from ..runtime.morphemes.lexicon_predictor import LexiconPredictor
from ..runtime.predictor import Spec
from ..text.normalisation import Normaliser
from ..text.verbatim import locate_in_written
from ..word_caches import word_cache
from .entity_pipe import EntityPipe, Locate
from .resuming import skip_warmup


@Language.factory(
    "mrl_morphemes",
    assigns=[
        "token._.morphemes",
        "doc._.morpheme_ents",
        "token.pos",
        "token.tag",
        "token.morph",
        "token.lemma",
        "doc.ents",
        "token.ent_iob",
        "token.ent_type",
    ],
    default_config={
        "model": {
            "@architectures": "spacy_mrl.EditScriptMorphemes.v2",
            "width": 160,
            "spelling_width": 128,
        },
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mrl.morpheme_scorer.v1"},
    },
    default_score_weights={
        "mset_seg_f": 0.3,
        "mset_pos_f": 0.3,
        "mset_feats_f": 0.2,
        "mset_lemma_f": 0.1,
        "morpheme_ents_f": 0.1,
    },
)
def make_morphemes(
    nlp: Language, name: str, model: Model, overwrite: bool, scorer: Callable | None
) -> "MorphemeExtractor":
    skip_warmup(nlp)
    return MorphemeExtractor(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)


class MorphemeExtractor(EntityPipe):
    """Sets `token._.morphemes`, and the token attributes and `doc.ents` that follow from them."""

    keeps_spelling = True
    _entries: Iterable[Entry] = ()
    """Those of the lexicon, while the component is being initialised."""

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: str | None = None,
    ) -> None:
        """`lexicon` names a JSONL file of forms, each with any `lemma` and `labels`."""
        if lexicon and not self.reads_lexicon:
            raise MrlError(
                f"'{self.name}' reads a lexicon only with the architecture "
                "spacy_mrl.EditScriptMorphemes.v3 or spacy_mrl.SmallMorphemes.v3."
            )
        self._entries = read_lexicon(Path(lexicon)) if lexicon else ()
        try:
            super().initialize(get_examples, nlp=nlp)
        finally:
            del self._entries

    def learn_tables(self, gold: Sequence[Analysis]) -> Spec:
        forms = {morpheme.form for analysis in gold for morpheme in analysis}
        normalise = self.normaliser.word
        entries = (Entry(normalise(f), normalise(lemma), own) for f, lemma, own in self._entries)
        return {"lexicon": Lexicon.learn(entries, forms)} if self.reads_lexicon else {}

    @property
    def reads_lexicon(self) -> bool:
        return issubclass(self._shim.predictor_class, LexiconPredictor)

    def knows_words(self, forms: Sequence[str]) -> list[bool]:
        """Whether its training data or its lexicon has each, as the network reads it."""
        predictor: Any = self._shim.predictor
        known = set(predictor.tags.look_up(forms).rows.tolist())
        if self.reads_lexicon:
            listed = predictor.lexicon.describe(list(map(fold_case, forms)))[:, 0]
            known.update(listed.nonzero()[0].tolist())
        return [i in known for i in range(len(forms))]

    def read_gold(self, reference: Doc) -> list[Analysis]:
        return self.require_morphemes(reference, is_gold=True)

    def find_labels(self, gold: Sequence[Analysis]) -> list[str]:
        if not gold:
            raise MrlError(f"The training data of '{self.name}' has no words.")
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        return sorted({m.pos for m in morphemes} - {""}) + tag_labels(m.ent_tag for m in morphemes)

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        treebank = [doc for doc in references if not has_entities_only(doc)]
        if references and not treebank:
            raise MrlError(
                f"'{self.name}' learns morphemes from a treebank, and this has entities alone. "
                "Source a trained one, and use nlp.resume_training in place of nlp.initialize."
            )
        return treebank

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Analysed | None]) -> None:
        normaliser = self.normaliser
        for doc, analysed in zip(docs, scores, strict=True):
            if analysed:
                words = read_words(doc)
                table = _locate(words.texts, analysed, normaliser)
                write_table(doc, words, table, overwrite=self.overwrite)
                layer = analysed.ent_tags, analysed.confidences
                self.note_confidence(
                    doc, _make_locator(words, table), [layer], analysed.near_misses
                )


def _make_locator(words: Words, table: MorphemeTable) -> Locate:
    ends = list(accumulate(table.sizes))

    def locate(i: int) -> tuple[int, int]:
        at = words.starts[bisect_right(ends, i)]
        return at + table.starts[i], at + table.ends[i]

    return locate


def _locate(texts: Sequence[str], analysed: Analysed, normaliser: Normaliser) -> MorphemeTable:
    """Find the morphemes' letters in the words as they are written."""
    segments, lemmas, tags, ent_tags, *_ = analysed
    forms, sizes = list_forms(segments), list(map(len, segments))
    if forms == texts:
        return MorphemeTable(
            sizes, forms, lemmas, tags, ent_tags, [0] * len(forms), [*map(len, forms)]
        )
    placed = chain.from_iterable(map(_place, texts, segments, [normaliser] * len(texts)))
    starts, ends, as_written = list_columns(list(placed), 3)
    if any(as_written):
        forms, lemmas = (
            [own or read for own, read in zip(as_written, column, strict=True)]
            for column in (forms, lemmas)
        )
    return MorphemeTable(sizes, forms, lemmas, tags, ent_tags, starts, ends)


@word_cache
def _place(text: str, forms: Forms, normaliser: Normaliser) -> tuple[tuple[int, int, str], ...]:
    """Each form's offsets in its word and, if it is to be given back as written, its letters."""
    if text.isalpha() and "".join(forms) == text:
        return tuple((*own, "") for own in pairwise(accumulate(map(len, forms), initial=0)))
    located = locate_in_written(text, list(map(Morpheme, forms)), normaliser)
    return tuple((m.start_char, m.end_char, m.lemma) for m in located)

"""`mrl_morphemes`: segments, POS, features, lemmas and morpheme entities."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.biose import tag_labels
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis, Tags
from ..doc.table import MorphemeTable, write_table
from ..doc.words import read_words
from ..errors import MrlError
from ..text.verbatim import locate_in_written
from ..training.networks.collector import without_collecting
from .entity_pipe import EntityPipe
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

    def read_gold(self, reference: Doc) -> list[Analysis]:
        return self.require_morphemes(reference, is_gold=True)

    def find_labels(self, gold: Sequence[Analysis]) -> list[str]:
        if not gold:
            raise MrlError(f"The training data of '{self.name}' has no words.")
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        return sorted({m.pos for m in morphemes} - {""}) + tag_labels(m.ent_tag for m in morphemes)

    def list_tags(self, gold: Sequence[Analysis]) -> Iterator[Sequence[str]]:
        return ([morpheme.ent_tag] for analysis in gold for morpheme in analysis)

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        treebank = [doc for doc in references if not has_entities_only(doc)]
        if references and not treebank:
            raise MrlError(
                f"'{self.name}' learns morphemes from a treebank, and this has entities alone. "
                "Source a trained one, and use nlp.resume_training in place of nlp.initialize."
            )
        return treebank

    @without_collecting()
    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[Analysis]]) -> None:
        normaliser = self.normaliser
        for doc, analyses in zip(docs, scores, strict=True):
            words = read_words(doc)
            located = [
                locate_in_written(text, own, normaliser)
                for text, own in zip(words.texts, analyses, strict=True)
            ]
            rows = [morpheme for analysis in located for morpheme in analysis]
            table = MorphemeTable(
                list(map(len, located)),
                [m.form for m in rows],
                [m.lemma for m in rows],
                [Tags(m.pos, m.tag, m.feats) for m in rows],
                [m.ent_tag for m in rows],
                [m.start_char for m in rows],
                [m.end_char for m in rows],
            )
            write_table(doc, words, table, overwrite=self.overwrite)

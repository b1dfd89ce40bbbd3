"""`mrl_morphemes`: segments, POS, features, lemmas and morpheme entities."""

from collections.abc import Callable, Iterable, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.biose import tag_labels
from ..doc.entities import add_entities, project_entities
from ..doc.entity_layers import set_inner_tags
from ..doc.token_morphemes import place_morphemes
from ..doc.token_view import project_tags
from ..doc.words import word_tokens
from ..errors import MrlError
from ..networks.collector import without_collecting
from .network_pipe import Analysis, NetworkPipe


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
    return MorphemeExtractor(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)


class MorphemeExtractor(NetworkPipe):
    """Sets `token._.morphemes`, and the token attributes and `doc.ents` that follow from them."""

    keeps_spelling = True

    def read_gold(self, reference: Doc) -> list[Analysis]:
        return self.require_morphemes(reference, is_gold=True)

    def find_labels(self, gold: Sequence[Analysis]) -> list[str]:
        if not gold:
            raise MrlError(f"The training data of '{self.name}' has no words.")
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        return sorted({m.pos for m in morphemes} - {""}) + tag_labels(m.ent_tag for m in morphemes)

    @without_collecting()
    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[Analysis]]) -> None:
        normaliser = self.normaliser
        for doc, analyses in zip(docs, scores, strict=True):
            for token, analysis in zip(word_tokens(doc), analyses, strict=True):
                is_changed = normaliser.word(token.text) != token.text
                place_morphemes(
                    token, analysis, normaliser.align(token.text) if is_changed else None
                )
                set_inner_tags(token)
            project_tags(doc, overwrite=self.overwrite)
            if analyses and analyses[0][0].ent_tag:
                add_entities(doc, project_entities(doc), overwrite=self.overwrite)

"""`mrl_morphemes`: segments, POS, features, lemmas and morpheme entities."""

from collections.abc import Callable, Iterable, Sequence

from spacy.language import Language
from spacy.tokens import Doc, Token
from thinc.api import Model

from ..doc.biose import tag_labels
from ..doc.entities import add_entities, project_entities
from ..doc.morpheme import Morpheme, get_morphemes, set_morphemes, word_tokens
from ..doc.offsets import align_forms
from ..doc.token_view import project_tags
from ..errors import MrlError
from .network_pipe import NetworkPipe

Analysis = tuple[Morpheme, ...]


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
            "@architectures": "spacy_mrl.EditScriptMorphemes.v1",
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

    def read_gold(self, reference: Doc) -> list[Analysis]:
        words = word_tokens(reference)
        gold = [get_morphemes(token) for token in words]
        if not all(gold):
            raise MrlError(
                f"'{self.name}' learns from gold morphemes, but the token "
                f"{words[gold.index(())].text!r} in {reference.text[:60]!r} has none. Read the "
                "treebank with spacy_mrl.read_conllu, save it with DocBin(store_user_data=True), "
                "and load it with the reader spacy_mrl.Corpus.v1."
            )
        return gold

    def find_labels(self, gold: Sequence[Analysis]) -> list[str]:
        if not gold:
            raise MrlError(f"The training data of '{self.name}' has no words.")
        morphemes = [morpheme for analysis in gold for morpheme in analysis]
        return sorted({m.pos for m in morphemes} - {""}) + tag_labels(m.ent_tag for m in morphemes)

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[Analysis]]) -> None:
        for doc, analyses in zip(docs, scores, strict=True):
            for token, analysis in zip(word_tokens(doc), analyses, strict=True):
                set_morphemes(token, _with_offsets(token, analysis))
            project_tags(doc, overwrite=self.overwrite)
            if analyses and analyses[0][0].ent_tag:
                add_entities(doc, project_entities(doc), overwrite=self.overwrite)


def _with_offsets(token: Token, analysis: Analysis) -> list[Morpheme]:
    ranges = align_forms(token.text, [morpheme.form for morpheme in analysis])
    return [
        morpheme._replace(start_char=token.idx + start, end_char=token.idx + end)
        for morpheme, (start, end) in zip(analysis, ranges, strict=True)
    ]

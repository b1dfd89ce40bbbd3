"""`mrl_ner`: a trainable entity tagger for whole tokens."""

from collections.abc import Callable, Iterable, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.biose import tag_labels, tags_to_spans
from ..doc.entities import add_entities, word_spans, word_tags
from ..errors import MrlError
from .network_pipe import NetworkPipe


@Language.factory(
    "mrl_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": {
            "@architectures": "spacy_mrl.EntityTagger.v1",
            "width": 128,
            "spelling_width": 64,
        },
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mrl.entity_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(
    nlp: Language, name: str, model: Model, overwrite: bool, scorer: Callable | None
) -> "EntityTagger":
    return EntityTagger(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)


class EntityTagger(NetworkPipe):
    """Sets `doc.ents` from BIOSE tags that always form whole spans."""

    def read_gold(self, reference: Doc) -> list[str]:
        return word_tags(reference)

    def find_labels(self, gold: Sequence[str]) -> list[str]:
        if labels := tag_labels(gold):
            return labels
        raise MrlError(f"'{self.name}' learns from doc.ents, but its training data has none.")

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[str]]) -> None:
        for doc, tags in zip(docs, scores, strict=True):
            add_entities(doc, word_spans(doc, tags_to_spans(tags)), overwrite=self.overwrite)

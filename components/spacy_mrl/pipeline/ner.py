"""`mrl_ner`: a trainable entity tagger for tokens, or for segments read as words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Literal

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from ..doc.biose import tag_labels, tags_to_spans
from ..doc.entities import add_entities, project_entities, word_spans, word_tags
from ..doc.entity_layers import get_entity_layers, set_entity_layers
from ..doc.token_morphemes import get_morphemes, load_analyses
from ..doc.words import read_words, word_tokens
from ..errors import MrlError
from ..runtime.arrays import Array
from ..runtime.chunks import Chunk, split_chunks
from ..runtime.entities import Tagged
from ..runtime.morphemes.spelling_rules import without_opening_quotes
from ..runtime.samples import Sample
from ..text.sentences import chunk_lengths
from .entity_pipe import EntityPipe
from .resuming import skip_warmup

Unit = Literal["tokens", "morphemes"]
Tags = tuple[str, ...]


@Language.factory(
    "mrl_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": {
            "@architectures": "spacy_mrl.EntityTagger.v1",
            "width": 128,
            "spelling_width": 64,
        },
        "unit": "tokens",
        "nested": False,
        "token_vectors": False,
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mrl.entity_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(
    nlp: Language,
    name: str,
    model: Model,
    unit: Unit,
    nested: bool,
    token_vectors: bool,
    overwrite: bool,
    scorer: Callable | None,
) -> "EntityTagger":
    skip_warmup(nlp)
    if unit == "morphemes":
        kind = TokenVectorEntityTagger if token_vectors else MorphemeEntityTagger
        return kind(nlp.vocab, model, name, nested=nested, overwrite=overwrite, scorer=scorer)
    if nested:
        raise MrlError('doc.ents can\'t hold nested entities. Set unit to "morphemes" as well.')
    return EntityTagger(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)


class EntityTagger(EntityPipe):
    """Sets `doc.ents` from BIOSE tags that always form whole spans."""

    def read_gold(self, reference: Doc) -> list[Tags]:
        return [(tag,) for tag in word_tags(reference)]

    def find_labels(self, gold: Sequence[Tags]) -> list[str]:
        if labels := tag_labels(tag for tags in gold for tag in tags):
            return labels
        raise MrlError(f"'{self.name}' learns from gold entities, but its training data has none.")

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Tagged | None]) -> None:
        for doc, tagged in zip(docs, scores, strict=True):
            spans = tags_to_spans([tags[0] for tags in tagged.tags] if tagged else [])
            add_entities(doc, word_spans(doc, spans), overwrite=self.overwrite)
            if tagged:
                words = read_words(doc)
                places = list(zip(words.starts, words.ends, strict=True))
                self._note_layers(doc, places, [[tags[0] for tags in tagged.tags]], tagged)

    def _note_layers(
        self, doc: Doc, places: Sequence[tuple[int, int]], layers: list[list[str]], tagged: Tagged
    ) -> None:
        pairs = zip(layers, zip(*tagged.confidences, strict=True), strict=False)
        self.note_confidence(doc, places.__getitem__, pairs, tagged.near_misses)


class MorphemeEntityTagger(EntityTagger):
    """Gives the encoder a Doc's morphemes as its words, and sets `doc._.morpheme_ents` too."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        nested: bool,
        overwrite: bool,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, overwrite=overwrite, scorer=scorer)
        self.nested = nested

    def read_chunks(self, doc: Doc) -> list[Chunk]:
        return self.list_words(doc)

    def list_words(self, doc: Doc) -> list[Chunk]:
        analyses = iter(self.require_morphemes(doc, is_gold=False))
        # Treebanks mark the open side of a clitic with an underscore, which is not a letter of it.
        return [
            tuple(m.form.strip("_") or m.form for word in islice(analyses, length) for m in word)
            for length in chunk_lengths(doc, read_words(doc))
        ]

    def read_gold(self, reference: Doc) -> list[Tags]:
        self.require_morphemes(reference, is_gold=True)
        layers = get_entity_layers(reference)
        return list(zip(*(layers if self.nested else layers[:1]), strict=True))

    def find_labels(self, gold: Sequence[Tags]) -> list[str]:
        self.cfg["nested"] = self.nested  # flat gold then teaches that no entity is in another
        return super().find_labels(gold)

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Tagged | None]) -> None:
        for doc, tagged in zip(docs, scores, strict=True):
            layers = list(zip(*tagged.tags, strict=True)) if tagged else []
            if self.nested and len(layers) == 1 and not self.cfg.get("nested"):
                raise MrlError(f"'{self.name}' is set to `nested`, but was not trained so.")
            analyses = list(map(get_morphemes, word_tokens(doc)))
            segments = [tuple(m.form for m in analysis) for analysis in analyses]
            shown = layers if self.nested else layers[:1]
            kept = [without_opening_quotes(tags, segments) for tags in shown]
            set_entity_layers(doc, kept)
            add_entities(doc, project_entities(doc), overwrite=self.overwrite)
            if tagged:
                places = [(m.start_char, m.end_char) for analysis in analyses for m in analysis]
                self._note_layers(doc, places, kept, tagged)


class TokenVectorEntityTagger(MorphemeEntityTagger):
    """Gives the encoder the text as it is written, and each segment the vectors of its token."""

    def read_chunks(self, doc: Doc) -> list[Chunk]:
        return split_chunks(doc, self.normaliser)

    def make_samples(
        self, doc: Doc, chunks: Sequence[Chunk], vectors: Sequence[Array]
    ) -> list[Sample]:
        counts = map(len, load_analyses(doc, read_words(doc)))
        return [
            Sample(segments, rows[numpy.arange(len(rows)).repeat([*islice(counts, len(rows))])])
            for segments, rows in zip(self.list_words(doc), vectors, strict=True)
        ]

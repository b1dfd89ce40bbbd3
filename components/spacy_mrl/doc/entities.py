"""Entities over morphemes, and their token-level view."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from .biose import TagSpan, spans_to_tags, tags_to_spans
from .entity_layers import get_entity_layers
from .morpheme import Morpheme
from .rule_matches import list_match_ids
from .store.access import find_layer
from .store.chances import find_confidence
from .store.layer import UNANALYSED, Layer
from .store.projection import MISSING, OUTSIDE, widen_entities
from .token_morphemes import list_morphemes
from .words import read_words, word_tokens


class _Mention(NamedTuple):
    label: str
    text: str
    start_char: int
    end_char: int
    morphemes: tuple[Morpheme, ...]


class MorphemeEntity(_Mention):
    """An entity at its exact letters: ישראל in the token לישראל."""

    id = ""
    """That of the pattern that found it. It is no part of the tuple."""
    confidence: float | None = None
    """The probability that its letters and its label are right. Nor is this."""


def get_morpheme_ents(doc: Doc) -> tuple[MorphemeEntity, ...]:
    """In the order of the text, with an entity before those that are nested in it."""
    if not (spans := [span for tags in get_entity_layers(doc) for span in tags_to_spans(tags)]):
        return ()
    analyses, text, match_ids = list_morphemes(doc), doc.text, list_match_ids(doc)
    words = read_words(doc)
    morphemes = [m for i in words.indices for m in analyses[i] or UNANALYSED]
    places = zip(words.indices, words.starts, words.ends, strict=True)
    tokens = [(start, end) for i, start, end in places for _ in analyses[i] or UNANALYSED]
    entities = []
    for start, end, label in sorted(spans, key=lambda span: (span.start, -span.end)):
        first, last = morphemes[start].start_char, morphemes[end - 1].end_char
        parts = tuple(morphemes[start:end])
        entities.append(MorphemeEntity(label, text[first:last], first, last, parts))
        entities[-1].id = match_ids.get((first, last, label), "")
        wide = tokens[start][0], text[tokens[start][0] : tokens[end - 1][1]]
        entities[-1].confidence = find_confidence(doc, label, (first, text[first:last]), wide)
    return tuple(entities)


def project_entities(doc: Doc) -> list[Span]:
    """The outermost entities widened to whole tokens. Of two that share one, the longer stays."""
    layer = find_layer(doc)
    spans = widen_layer(layer, read_words(doc).indices) if layer else []
    return [Span(doc, *span) for span in spans]


def widen_layer(layer: Layer, words: Sequence[int]) -> list[TagSpan]:
    """The same for the tokens at `words`."""
    spans = tags_to_spans(layer.read_tags(words)[0])
    return sorted(widen_entities(spans, layer.list_owners(words)))


def word_spans(doc: Doc, spans: Iterable[TagSpan]) -> list[Span]:
    """Turn spans that count words into spans of the Doc, which may hold white space too."""
    indices = read_words(doc).indices
    return [Span(doc, indices[start], indices[end - 1] + 1, label) for start, end, label in spans]


def word_tags(doc: Doc) -> list[str]:
    """`doc.ents` as one BIOSE tag a word, with "" where the annotation is missing."""
    words = word_tokens(doc)
    place = {token.i: i for i, token in enumerate(words)}
    spans = [
        TagSpan(place[inside[0].i], place[inside[-1].i] + 1, entity.label_)
        for entity in doc.ents
        if (inside := word_tokens(entity))
    ]
    tags = spans_to_tags(spans, len(words))
    return [tag if token.ent_iob else "" for token, tag in zip(words, tags, strict=True)]


def add_entities(doc: Doc, entities: Iterable[Span], *, overwrite: bool) -> None:
    """Fill `doc.ents`. Without `overwrite`, an entity that is already there wins any overlap."""
    if overwrite:
        doc.set_ents(list(entities))
        return
    free = [span for span in entities if all(token.ent_iob_ in ("", "O") for token in span)]
    doc.set_ents(free, default="unmodified")
    places: Any = doc.to_array("ENT_IOB")
    places[places == MISSING] = OUTSIDE
    doc.from_array(["ENT_IOB"], places)

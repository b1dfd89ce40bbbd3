"""Entities over morphemes, and their token-level view."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from .biose import TagSpan, spans_to_tags, tags_to_spans
from .morpheme import Morpheme, get_morphemes, word_tokens


class MorphemeEntity(NamedTuple):
    """An entity at its exact letters: ישראל in the token לישראל."""

    label: str
    text: str
    start_char: int
    end_char: int
    morphemes: tuple[Morpheme, ...]


def get_morpheme_ents(doc: Doc) -> tuple[MorphemeEntity, ...]:
    # A token that has lost its analysis leaves a blank, which no entity can cross.
    morphemes = [m for token in word_tokens(doc) for m in get_morphemes(token) or [Morpheme("")]]
    text = doc.text
    entities = []
    for start, end, label in tags_to_spans([m.ent_tag for m in morphemes]):
        first, last = morphemes[start].start_char, morphemes[end - 1].end_char
        parts = tuple(morphemes[start:end])
        entities.append(MorphemeEntity(label, text[first:last], first, last, parts))
    return tuple(entities)


def project_entities(doc: Doc) -> list[Span]:
    """Morpheme entities widened to whole tokens. Of two that share a token, the longer stays."""
    tagged = [
        (token.i, morpheme.ent_tag)
        for token in word_tokens(doc)
        for morpheme in get_morphemes(token) or [Morpheme("")]
    ]
    return filter_spans(
        Span(doc, tagged[start][0], tagged[end - 1][0] + 1, label)
        for start, end, label in tags_to_spans([tag for _, tag in tagged])
    )


def word_spans(doc: Doc, spans: Iterable[TagSpan]) -> list[Span]:
    """Turn spans that count words into spans of the Doc, which may hold white space too."""
    words = word_tokens(doc)
    return [Span(doc, words[start].i, words[end - 1].i + 1, label) for start, end, label in spans]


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
    unset = [doc[token.i : token.i + 1] for token in doc if not token.ent_iob]
    doc.set_ents([], outside=unset, default="unmodified")

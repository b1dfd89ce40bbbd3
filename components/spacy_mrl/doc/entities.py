"""Entities over morphemes, and their token-level view."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans

from . import storage
from .biose import TagSpan, spans_to_tags, tags_to_spans
from .entity_layers import get_entity_layers
from .morpheme import Analysis, Morpheme
from .token_morphemes import get_morphemes, load_analyses
from .words import read_words, word_tokens

_RULES_RECORD = "mrl_rule_matches"
_BLANK = (Morpheme(""),)
"""Stands for a token that has lost its analysis."""
_OUTSIDE = Token.iob_strings().index("O")


class RuleMatch(NamedTuple):
    """What a ruler knows of an entity that it found."""

    id: str = ""
    phrase: str = ""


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


def get_morpheme_ents(doc: Doc) -> tuple[MorphemeEntity, ...]:
    """In the order of the text, with an entity before those that are nested in it."""
    morphemes = [m for token in word_tokens(doc) for m in get_morphemes(token) or _BLANK]
    spans = [span for layer in get_entity_layers(doc) for span in tags_to_spans(layer)]
    text = doc.text
    matches = {
        (record.start + start, record.start + end, label): match_id
        for record in storage.token_records(doc, _RULES_RECORD)
        if spans
        for start, end, label, match_id, _ in record.payload
    }
    entities = []
    for start, end, label in sorted(spans, key=lambda span: (span.start, -span.end)):
        first, last = morphemes[start].start_char, morphemes[end - 1].end_char
        parts = tuple(morphemes[start:end])
        entities.append(MorphemeEntity(label, text[first:last], first, last, parts))
        entities[-1].id = matches.get((first, last, label), "")
    return tuple(entities)


def note_rule_match(token: Token, start: int, end: int, label: str, match: RuleMatch) -> None:
    """`token` is the first that the entity is in."""
    place = start - token.idx, end - token.idx, label
    others = [row for row in storage.load(token, _RULES_RECORD) or () if tuple(row[:3]) != place]
    storage.store(token, _RULES_RECORD, (*others, (*place, *match)))


def get_rule_match(token: Token, start: int, end: int, label: str) -> RuleMatch:
    place = start - token.idx, end - token.idx, label
    rows = storage.load_from_start(token, _RULES_RECORD) or ()
    return next((RuleMatch(*row[3:]) for row in rows if tuple(row[:3]) == place), RuleMatch())


def get_listed_name(token: Token) -> str:
    """A ruler's phrase for the one of `doc.ents` that opens with this token."""
    rows = storage.load_from_start(token, _RULES_RECORD) if token.ent_iob_ == "B" else None
    return next((phrase for _, _, label, _, phrase in rows or () if label == token.ent_type_), "")


def project_entities(doc: Doc) -> list[Span]:
    """The outermost entities widened to whole tokens. Of two that share one, the longer stays."""
    words = read_words(doc)
    return widen_entities(doc, words.indices, load_analyses(doc, words))


def widen_entities(doc: Doc, indices: Sequence[int], analyses: Sequence[Analysis]) -> list[Span]:
    """The same, given the morphemes of the words at `indices`."""
    filled = [analysis or _BLANK for analysis in analyses]
    owners = [i for i, analysis in zip(indices, filled, strict=True) for _ in analysis]
    spans = tags_to_spans([morpheme.ent_tag for analysis in filled for morpheme in analysis])
    return filter_spans(
        Span(doc, owners[start], owners[end - 1] + 1, label) for start, end, label in spans
    )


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
    places[places == 0] = _OUTSIDE
    doc.from_array(["ENT_IOB"], places)

"""A plain Doc with one token a morpheme."""

from bisect import bisect_left
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from .biose import tags_to_spans
from .noun_chunks import noun_chunks
from .store import storage
from .store.layer import ARC, ATTRIBUTES, ENTITY, TAGS
from .store.projection import arc_columns, entity_columns, project_analyses, tag_columns
from .token_morphemes import list_morphemes
from .token_view import sentences

_RECORD = "mrl_source"
_SOURCES: WeakKeyDictionary[Doc, Doc] = WeakKeyDictionary()


def get_source_chars(token: Token) -> tuple[int, int] | None:
    """For a token of a morpheme Doc, its letters in the text that the Doc was made from."""
    place = storage.load(token, _RECORD)
    return place and (place[0], place[1])


def get_surface_token(token: Token) -> Token | None:
    """None for a copy of a morpheme Doc, which has lost the Doc that it was made from."""
    if (place := storage.load(token, _RECORD)) is None:
        return token
    return _SOURCES[token.doc][place[2]] if token.doc in _SOURCES else None


def get_morpheme_doc(doc: Doc) -> Doc:
    """Build the Doc anew. Its token `i` is the `i`th morpheme of `doc`."""
    analyses = list_morphemes(doc)
    owners = [i for i, analysis in enumerate(analyses) for _ in analysis]
    if not (morphemes := [morpheme for analysis in analyses for morpheme in analysis]):
        return Doc(doc.vocab)
    places = range(len(morphemes))
    bounds = {bisect_left(owners, sentence.start) for sentence in sentences(doc)} | {len(places)}
    starts: Any = [i in bounds for i in places] if doc.has_annotation("SENT_START") else None
    spaces = [i != places[-1] for i in places]
    plain: Any = Doc(doc.vocab, [m.form for m in morphemes], spaces, sent_starts=starts)
    tags = tag_columns(plain, [m.lemma for m in morphemes], [m[2:5] for m in morphemes])
    plain.from_array(ATTRIBUTES[TAGS], tags)
    if any(morpheme.head is not None for morpheme in morphemes):
        alone = [(morpheme,) for morpheme in morphemes]
        arcs = arc_columns(plain, sorted(bounds), places, lambda a, b: project_analyses(alone[a:b]))
        plain.from_array(ATTRIBUTES[ARC], arcs)
    if any(ent_tags := [morpheme.ent_tag for morpheme in morphemes]):
        plain.from_array(ATTRIBUTES[ENTITY], entity_columns(plain, tags_to_spans(ent_tags)))
    for morpheme, token, owner in zip(morphemes, plain, owners, strict=True):
        storage.store(token, _RECORD, (morpheme.start_char, morpheme.end_char, owner))
    _SOURCES[plain] = doc
    plain.noun_chunks_iterator = plain.noun_chunks_iterator or noun_chunks
    return plain

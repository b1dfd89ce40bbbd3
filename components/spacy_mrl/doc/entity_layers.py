"""The entity tags of a Doc's morphemes, in layers: `ent_tag` first, then what is nested in it."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span, Token

from .store.access import find_layer, open_layer
from .store.layer import NESTING, expose, nest_tags, retag
from .words import word_indices


def get_inner_tags(token: Token) -> list[tuple[str, ...]]:
    """For each morpheme, its tags below `ent_tag`, down to the last that is not "O"."""
    layer = find_layer(token)
    analysis = layer.analyses[token.i] if layer else ()
    return [tuple(morpheme.ent_tag.split(NESTING)[1:]) for morpheme in analysis]


def set_inner_tags(token: Token, tags: Sequence[Sequence[str]] = ()) -> None:
    if any(tags):
        analyses = open_layer(token).analyses
        pairs = zip(expose(analyses[token.i]), tags, strict=True)
        nested = [nest_tags([morpheme.ent_tag, *inner]) for morpheme, inner in pairs]
        analyses[token.i] = retag(analyses[token.i], nested)


def get_entity_layers(doc: Doc | Span) -> list[list[str]]:
    """A tag a morpheme in each layer. A token without morphemes has "", which no entity crosses."""
    layer, words = find_layer(doc), word_indices(doc)
    return layer.read_tags(words) if layer else [[""] * len(words)]


def set_entity_layers(doc: Doc | Span, layers: Sequence[Sequence[str]]) -> None:
    """This leaves `doc.ents` as it is."""
    if words := word_indices(doc):
        open_layer(doc).write_tags(words, layers)

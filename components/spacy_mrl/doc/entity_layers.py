"""The entity tags of a Doc's morphemes, in layers: `ent_tag` first, then what is nested in it."""

from collections.abc import Sequence
from itertools import islice

from spacy.tokens import Doc, Span, Token

from . import storage
from .token_morphemes import get_morphemes, set_morphemes
from .words import Words, word_tokens


def get_inner_tags(token: Token) -> list[tuple[str, ...]]:
    """For each morpheme, its tags below `ent_tag`, down to the last that is not "O"."""
    morphemes = get_morphemes(token)
    rows = storage.load(token, storage.INNER_TAGS) or ()
    # They hold only for the morphemes and outer tags that they were set with.
    if [(form, outer) for form, outer, _ in rows] != [(m.form, m.ent_tag) for m in morphemes]:
        return [()] * len(morphemes)
    return [tuple(inner) for _, _, inner in rows]


def set_inner_tags(token: Token, tags: Sequence[Sequence[str]] = ()) -> None:
    inner = list(map(trim_tags, tags))
    if any(inner):
        pairs = zip(get_morphemes(token), inner, strict=True)
        storage.store(
            token, storage.INNER_TAGS, tuple((m.form, m.ent_tag, own) for m, own in pairs)
        )
    else:
        storage.discard(token, storage.INNER_TAGS)


def drop_inner_tags(doc: Doc, words: Words) -> None:
    for start in words.starts if doc.user_data else ():
        storage.discard_at(doc, storage.INNER_TAGS, start)


def get_entity_layers(doc: Doc | Span) -> list[list[str]]:
    """A tag a morpheme in each layer. A token without morphemes has "", which no entity crosses."""
    rows: list[tuple[str, ...]] = []
    for token in word_tokens(doc):
        pairs = zip(get_morphemes(token), get_inner_tags(token), strict=True)
        rows += [(morpheme.ent_tag, *inner) for morpheme, inner in pairs] or [("",)]
    return [
        [row[depth] if depth < len(row) else row[0] and "O" for row in rows]
        for depth in range(max(map(len, rows), default=1))
    ]


def set_entity_layers(doc: Doc | Span, layers: Sequence[Sequence[str]]) -> None:
    rows = zip(*layers, strict=True)
    for token in word_tokens(doc):
        morphemes = get_morphemes(token)
        own = list(islice(rows, len(morphemes)))
        set_morphemes(
            token, [m._replace(ent_tag=tags[0]) for m, tags in zip(morphemes, own, strict=True)]
        )
        set_inner_tags(token, [tags[1:] for tags in own])


def trim_tags(tags: Sequence[str]) -> tuple[str, ...]:
    return tuple(tags[: max((i for i, tag in enumerate(tags, 1) if tag != "O"), default=0)])

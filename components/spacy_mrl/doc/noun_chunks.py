"""Base noun phrases, from a Universal Dependencies tree in any language."""

from collections.abc import Iterator
from typing import Any, cast

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..errors import MrlError

_NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
_MODIFIERS = frozenset({"det", "amod", "nummod", "compound", "flat", "fixed"})
_OF_MODIFIERS = _MODIFIERS | {"advmod", "conj", "cc"}


def offer_noun_chunks(vocab: Vocab) -> None:
    """For the Docs that are made from now on, unless spaCy has its own for the language."""
    vocab.get_noun_chunks = vocab.get_noun_chunks or cast(Any, noun_chunks)


def noun_chunks(tokens: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """A noun with its determiners, numbers, adjectives, and the rest of its compound or name."""
    doc = tokens.doc
    if len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
        raise MrlError("Noun chunks need trees and universal POS tags, as from he-ud or sr-ud.")
    label, done = doc.vocab.strings.add("NP"), 0
    for head in tokens:
        if head.pos_ not in _NOMINALS or head.i < done or _is_modifier(head):
            continue
        members = _members(head)
        start, end = head.i, head.i + 1
        while (i := _next_member(doc, start - 1, -1, members)) is not None and i >= done:
            start = i
        while (i := _next_member(doc, end, 1, members)) is not None:
            end = i + 1
        done = end
        yield start, end, label


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0]


def _is_modifier(token: Token) -> bool:
    return _relation(token) in _MODIFIERS and token.head.pos_ in _NOMINALS


def _members(head: Token) -> set[int]:
    found, waiting = set(), [head]
    while waiting:
        found.add((token := waiting.pop()).i)
        relations = _MODIFIERS if token.pos_ in _NOMINALS else _OF_MODIFIERS
        waiting += (child for child in token.children if _relation(child) in relations)
    return found


def _next_member(doc: Doc, i: int, step: int, members: set[int]) -> int | None:
    """A hyphen or white space between two members is inside the phrase."""
    if 0 <= i < len(doc) and i not in members and (doc[i].is_space or doc[i].text in "-־–"):
        i += step
    return i if i in members else None

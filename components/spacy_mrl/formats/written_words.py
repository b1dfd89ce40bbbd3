"""A Doc's sentences as files show them: surface words, their morphemes, and every entity."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..doc.biose import TagSpan, spans_to_layers, tags_to_spans
from ..doc.entities import project_entities
from ..doc.entity_layers import get_entity_layers, get_inner_tags
from ..doc.morpheme import Morpheme
from ..doc.store.layer import trim_tags
from ..doc.token_view import analyses, sentences
from ..doc.words import word_tokens


class Word(NamedTuple):
    """A token or, where tokens were merged over white space, each of those."""

    token: Token
    start: int
    end: int
    morphemes: Sequence[Morpheme]
    inner_tags: Sequence[Sequence[str]]

    @property
    def text(self) -> str:
        return self.token.text[self.start - self.token.idx : self.end - self.token.idx]


def written_sentences(doc: Doc) -> list[list[Word]]:
    words = [
        Word(token, token.idx, token.idx + len(token), own, get_inner_tags(token) or [()])
        for token, own in analyses(doc)
    ]
    by_token = {word.token.i: word for word in _with_token_entities(doc, words)}
    grouped = (
        [part for token in word_tokens(sentence) for part in _unmerge(by_token[token.i])]
        for sentence in sentences(doc)
    )
    return list(filter(None, grouped))


def _with_token_entities(doc: Doc, words: list[Word]) -> list[Word]:
    """One of `doc.ents` that the morphemes lack takes the place of those that it overlaps.

    Format 1 has such entities, and `mrl_ner` leaves them when it tags without `overwrite`.
    """
    layers = get_entity_layers(doc) if doc.ents else [[]]
    if not any(layers[0]):
        return words
    ours = {(span.start, span.end, span.label) for span in project_entities(doc)}
    bounds = pairwise(accumulate((len(word.morphemes) for word in words), initial=0))
    places = {word.token.i: place for word, place in zip(words, bounds, strict=True)}
    added = [
        TagSpan(places[inside[0].i][0], places[inside[-1].i][1], span.label_)
        for span in doc.ents
        if (span.start, span.end, span.label) not in ours and (inside := word_tokens(span))
    ]
    if not added:
        return words
    taken = {i for span in added for i in range(span.start, span.end)}
    spans = [span for layer in layers for span in tags_to_spans(layer)]
    kept = [span for span in spans if taken.isdisjoint(range(span.start, span.end))]
    rows = zip(*spans_to_layers(added + kept, len(layers[0])), strict=True)
    return [_retag(word, list(islice(rows, len(word.morphemes)))) for word in words]


def _retag(word: Word, rows: Sequence[Sequence[str]]) -> Word:
    morphemes = [m._replace(ent_tag=row[0]) for m, row in zip(word.morphemes, rows, strict=True)]
    return word._replace(morphemes=morphemes, inner_tags=[trim_tags(row[1:]) for row in rows])


def _unmerge(word: Word) -> Iterator[Word]:
    first, start = 0, word.start
    for i, (left, right) in enumerate(pairwise(word.morphemes), 1):
        if word.text[left.end_char - word.start : right.start_char - word.start].isspace():
            own = slice(first, i)
            yield Word(word.token, start, left.end_char, word.morphemes[own], word.inner_tags[own])
            first, start = i, right.start_char
    yield Word(word.token, start, word.end, word.morphemes[first:], word.inner_tags[first:])

"""A Doc's sentences as files show them: surface words, their morphemes, and every entity."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..doc.entity_layers import get_inner_tags
from ..doc.morpheme import Morpheme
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
    by_token = {
        token.i: Word(token, token.idx, token.idx + len(token), own, get_inner_tags(token) or [()])
        for token, own in analyses(doc)
    }
    grouped = (
        [part for token in word_tokens(sentence) for part in _unmerge(by_token[token.i])]
        for sentence in sentences(doc)
    )
    return list(filter(None, grouped))


def _unmerge(word: Word) -> Iterator[Word]:
    first, start = 0, word.start
    for i, (left, right) in enumerate(pairwise(word.morphemes), 1):
        if word.text[left.end_char - word.start : right.start_char - word.start].isspace():
            own = slice(first, i)
            yield Word(word.token, start, left.end_char, word.morphemes[own], word.inner_tags[own])
            first, start = i, right.start_char
    yield Word(word.token, start, word.end, word.morphemes[first:], word.inner_tags[first:])

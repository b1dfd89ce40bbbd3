"""Which tokens are words: all but white space, and the marks that take up no room on a page."""

from operator import add
from typing import Any, NamedTuple

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Span, Token

from ..characters import BLANK, is_blank
from ..word_caches import Recent
from . import storage

_RECORDS = ("mrl_word", storage.MORPHEMES)
_TEXTS = Recent[int, str]()
"""By their hashes, which are the same in every vocabulary. A StringStore decodes each anew."""


class Words(NamedTuple):
    """A Doc's words as columns, which take far less time to read than a Token for each."""

    indices: list[int]
    starts: list[int]
    texts: list[str]

    @property
    def ends(self) -> list[int]:
        return list(map(add, self.starts, map(len, self.texts)))


def read_words(doc: Doc) -> Words:
    orths, starts = doc.to_array([ORTH, IDX]).T.tolist()
    strings: Any = doc.vocab.strings
    texts = _TEXTS.get(orths, lambda new: list(map(strings.__getitem__, new)))
    kept = [
        i for i, text in enumerate(texts) if text.isalpha() or not is_blank(text) or is_word(doc[i])
    ]
    if len(kept) == len(texts):
        return Words(kept, starts, texts)
    return Words(kept, [starts[i] for i in kept], [texts[i] for i in kept])


def letters(token: Token) -> str:
    """What is left of a word wherever a tokenizer puts white space and invisible marks."""
    return BLANK.sub("", token.text)


def is_word(token: Token) -> bool:
    text = token.text
    if not is_blank(text):
        return True
    return not text.isspace() and any(storage.load(token, name) for name in _RECORDS)


def mark_as_word(token: Token) -> None:
    """Keep a token that a corpus annotates, even if it is a direction mark alone."""
    if is_blank(token.text):
        storage.store(token, _RECORDS[0], True)


def word_tokens(tokens: Doc | Span) -> list[Token]:
    return [token for token in tokens if token.text.isalpha() or is_word(token)]

"""Which tokens are words: all but white space, and the marks that take up no room on a page."""

from spacy.tokens import Doc, Span, Token

from ..characters import BLANK, is_blank
from . import storage

_RECORDS = ("mrl_word", storage.MORPHEMES)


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

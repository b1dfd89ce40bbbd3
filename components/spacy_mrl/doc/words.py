"""Which tokens are words: all but white space, and the marks that take up no room on a page."""

from operator import add
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Span, Token

from ..characters import BLANK, is_blank
from ..word_caches import Recent
from .store import storage

_RECORDS = ("mrl_word", storage.MORPHEMES)
_PLACE: Any = [int(ORTH), int(IDX)]
_TEXTS = Recent[int, str]()
"""By their hashes, with "" for a blank one. A StringStore decodes each anew."""


class Words(NamedTuple):
    """A Doc's words as columns, which take far less time to read than a Token for each."""

    indices: list[int]
    starts: list[int]
    texts: list[str]

    @property
    def ends(self) -> list[int]:
        return list(map(add, self.starts, map(len, self.texts)))


_READ: WeakKeyDictionary[Doc, tuple[bytes, Words]] = WeakKeyDictionary()
"""The words of each live Doc, which every component asks for, and the tokens that it had then."""


def read_words(doc: Doc) -> Words:
    """Callers share the result, and must not change it."""
    tokens = doc.to_array(_PLACE)
    state, known = tokens.tobytes(), _READ.get(doc)
    if known and known[0] == state:
        return known[1]
    orths, starts = tokens.T.tolist()
    strings: Any = doc.vocab.strings
    texts = _TEXTS.get(orths, lambda new: ["" if is_blank(t := strings[o]) else t for o in new])
    words = Words(list(range(len(texts))), starts, texts)
    if "" in texts:
        kept = [i for i, text in enumerate(texts) if text or is_word(doc[i])]
        words = Words(kept, [starts[i] for i in kept], [texts[i] or doc[i].text for i in kept])
        if not all(text or doc[i].text.isspace() for i, text in enumerate(texts)):
            return words  # an invisible mark may yet be made a word
    _READ[doc] = state, words
    return words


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


def word_indices(tokens: Doc | Span) -> list[int]:
    if isinstance(tokens, Doc):
        return read_words(tokens).indices
    return [token.i for token in word_tokens(tokens)]

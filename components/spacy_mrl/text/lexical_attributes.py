"""A new word's attributes: `is_stop` and `like_num` however it is spelt, and the rest quickly.

spaCy lists Serbian words in Cyrillic alone, and Hebrew ones without points.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from inspect import isfunction
from operator import itemgetter
from typing import Any, cast

from spacy.attrs import IS_STOP, LIKE_NUM
from spacy.lang import lex_attrs
from spacy.vocab import Vocab

from ..lang.serbian.alphabet import cyrillic_lookup_form
from .normalisation import shared_normaliser

Flag = Callable[[str], bool]

_is_plain_latin = re.compile("[ -~čćđšžČĆĐŠŽ]+").fullmatch
_is_cyrillic = re.compile("[Ѐ-џ]+").fullmatch


@lru_cache(1)  # both flags ask in turn
def _respell_serbian(text: str) -> str:
    if _is_plain_latin(text):
        return cyrillic_lookup_form(text)
    if _is_cyrillic(text):
        return text.lower()
    return cyrillic_lookup_form(shared_normaliser("sr").word(text))


def _respell_hebrew(text: str) -> str:
    return text if text.isalpha() else shared_normaliser("he").word(text)


def _in_any_spelling(getter: Flag, respell: Callable[[str], str], text: str) -> bool:
    """It asks spaCy's own getter, so a change to the language's stop words still counts."""
    return getter(text) or ((respelt := respell(text)) != text and getter(respelt))


def _word_shape(text: str) -> str:
    if text.isalpha() and len(text) < 100 and f"{text[1:]}x".islower():
        return ("Xxxxx" if text[0].isupper() else "xxxx")[: len(text)]
    return lex_attrs.word_shape(text)


def _like_url(text: str) -> bool:
    return not text.isalpha() and lex_attrs.like_url(text)


def _like_email(text: str) -> bool:
    return "@" in text and lex_attrs.like_email(text)


_RESPELLERS: dict[str, Callable[[str], str]] = {"sr": _respell_serbian, "he": _respell_hebrew}
# spaCy calls 23 getters for each new word, and in these languages one word in four is new.
_QUICKER: dict[Any, Callable[[str], Any]] = {
    lex_attrs.lower: str.lower,
    lex_attrs.prefix: itemgetter(0),
    lex_attrs.suffix: itemgetter(slice(-3, None)),
    lex_attrs.is_alpha: str.isalpha,
    lex_attrs.is_ascii: str.isascii,
    lex_attrs.is_digit: str.isdigit,
    lex_attrs.is_lower: str.islower,
    lex_attrs.is_space: str.isspace,
    lex_attrs.is_title: str.istitle,
    lex_attrs.is_upper: str.isupper,
    lex_attrs.word_shape: _word_shape,
    lex_attrs.like_url: _like_url,
    lex_attrs.like_email: _like_email,
}


def extend_lexical_attributes(vocab: Vocab) -> None:
    """For the words that the vocabulary has, and those to come. A second call does nothing."""
    getters = cast(Any, vocab).lex_attr_getters
    is_done = getattr(getters.get(IS_STOP), "func", None) is _in_any_spelling
    if is_done or vocab.lang not in _RESPELLERS:
        return
    respell, own = _RESPELLERS[vocab.lang], {flag: getters[flag] for flag in (IS_STOP, LIKE_NUM)}
    getters |= {flag: partial(_in_any_spelling, own[flag], respell) for flag in own}
    for attribute, getter in getters.items():
        getters[attribute] = _QUICKER.get(getter, getter) if isfunction(getter) else getter
    for lexeme in vocab:
        for flag, getter in own.items():
            # One that is listed as it is written keeps its flag, which a user may have cleared.
            if getter(respell(text := lexeme.text)) and not getter(text):
                lexeme.set_flag(flag, True)

"""`is_stop` and `like_num`, however a word is spelt.

spaCy lists Serbian words in Cyrillic alone, and Hebrew ones without points.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import regex
from spacy.attrs import IS_STOP, LIKE_NUM
from spacy.vocab import Vocab

from ..lang.serbian.alphabet import cyrillic_lookup_form
from .normalisation import shared_normaliser

_IS_PLAIN = regex.compile(r"[ -~čćđšžČĆĐŠŽ]+|\p{Cyrillic}+").fullmatch
"""Most words are, and normalising each would slow the tokenizer."""


def _respell_serbian(text: str) -> str:
    return cyrillic_lookup_form(text if _IS_PLAIN(text) else shared_normaliser("sr").word(text))


def _respell_hebrew(text: str) -> str:
    return text if text.isalpha() else shared_normaliser("he").word(text)


_RESPELLERS = {"sr": _respell_serbian, "he": _respell_hebrew}


@dataclass(frozen=True)
class _InAnySpelling:
    """It asks spaCy's own getter, so a change to the language's stop words still counts."""

    getter: Callable[[str], bool]
    respell: Callable[[str], str]

    def __call__(self, text: str) -> bool:
        return self.getter(text) or self.getter(self.respell(text))


def extend_lexical_attributes(vocab: Vocab) -> None:
    """For the words that the vocabulary has, and those to come. A second call does nothing."""
    getters = cast(Any, vocab).lex_attr_getters
    if isinstance(getters.get(IS_STOP), _InAnySpelling) or vocab.lang not in _RESPELLERS:
        return
    respell = _RESPELLERS[vocab.lang]
    for flag in (IS_STOP, LIKE_NUM):
        getter = getters[flag]
        getters[flag] = _InAnySpelling(getter, respell)
        for lexeme in vocab:
            # One that is listed as it is written keeps its flag, which a user may have cleared.
            if not getter(lexeme.text) and getter(respell(lexeme.text)):
                lexeme.set_flag(flag, True)

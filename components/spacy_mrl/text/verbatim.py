"""What is given back as it is written, however a model reads it: addresses and foreign words."""

from collections.abc import Sequence

import regex

from ..doc.morpheme import Analysis, Morpheme
from ..doc.token_morphemes import locate
from ..lang.serbian.alphabet import is_foreign
from .normalisation import Normaliser, is_plain, shared_normaliser
from .token_patterns import compile_address

_HAS_SIGN_OF_ADDRESS = regex.compile(r"[.@#/]").search
_LETTERS = regex.compile(r"\p{L}+")


def is_address(text: str) -> bool:
    """Whether it is a URL, a domain, an email address, a handle or a hashtag."""
    if not _HAS_SIGN_OF_ADDRESS(text):
        return False
    return bool(compile_address().fullmatch(shared_normaliser("sr").word(text)))


def is_verbatim(text: str, lang: str) -> bool:
    if text.isalpha() and is_plain(text):
        return False
    return is_address(text) or (lang == "sr" and any(map(_is_misread, _LETTERS.findall(text))))


def locate_in_written(text: str, morphemes: Sequence[Morpheme], normaliser: Normaliser) -> Analysis:
    """Give offsets in their token to morphemes that are spelt as `normaliser` reads it."""
    if normaliser.word(text) == text:
        return locate(text, morphemes)
    if len(morphemes) == 1 and not is_verbatim(text, normaliser.lang):
        return locate(text, morphemes)
    located = locate(text, morphemes, normaliser.align(text))
    last = located[-1]  # any others are Hebrew prefixes
    if is_verbatim(written := text[last.start_char : last.end_char], normaliser.lang):
        return (*located[:-1], last._replace(form=written, lemma=written))
    return located


def _is_misread(word: str) -> bool:
    """Serbian normalisation takes some letters of Greek or Russian for Serbian ones."""
    return is_foreign(word) and shared_normaliser("sr").word(word) != word

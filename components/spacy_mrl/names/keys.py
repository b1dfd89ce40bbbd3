"""The words of a name as they are compared: in one script, with no capitals or marks."""

from functools import cache

import regex

from ..lang.naming import load_naming
from ..lang.serbian.people import plain_name
from ..text.normalisation import shared_normaliser
from ..word_caches import word_cache

WORD = regex.compile(r"[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}]|['\"׳״’‘“”]+(?=\p{L}))*+")
"""A hyphen divides two, and a quotation mark inside a word doesn't."""
_MARKS = regex.compile(r"[^\p{L}\p{N} ]")
_ACRONYM_ENDING = regex.compile(r"(?<=\p{Lu}[\p{Lu}\p{N}])-\p{Ll}{1,4}\b")
_HEBREW_INITIALS = regex.compile(r"(?<=\p{Hebrew})\.(?=\p{Hebrew})")

Keys = tuple[str, ...]


@word_cache
def name_key(word: str, lang: str) -> str:
    plain = _MARKS.sub("", shared_normaliser(lang).word(word))
    return plain_name(plain) if lang == "sr" else plain.lower()


def split_name(name: str) -> list[str]:
    """Its words, without an acronym's ending, as in UN-a."""
    return WORD.findall(_HEBREW_INITIALS.sub("", _ACRONYM_ENDING.sub("", name)))


def name_keys(name: str, lang: str) -> Keys:
    return tuple(name_key(word, lang) for word in split_name(name))


def is_initial(key: str) -> bool:
    return len(key) == 1 or key in ("dj", "dz", "lj", "nj")


@cache
def listed_keys(lang: str, section: str) -> frozenset[str]:
    """Those of a list of words in the language's `naming.yml`."""
    return frozenset(name_key(word, lang) for word in getattr(load_naming(lang), section))

"""Put the letters that look the same in both scripts into the script of their word or name."""

import re
from collections.abc import Sequence

from .alphabet import is_cyrillic, to_latin, transliterate
from .resources import load_data

_WORD = re.compile(r"[^\W\d_]+")
_LATIN, _CYRILLIC = load_data("alphabet")["look_alikes"].values()
_TO_CYRILLIC, _TO_LATIN = str.maketrans(_LATIN, _CYRILLIC), str.maketrans(_CYRILLIC, _LATIN)
# These read the same in both scripts too, unlike P, which is R in Cyrillic.
_SOUND_ALIKE = frozenset(
    "".join(a + b for a, b in zip(_LATIN, _CYRILLIC, strict=True) if a == to_latin(b))
)


def unmix_name(words: Sequence[str], around: str) -> list[str]:
    """A word goes by its own telling letters, or else by the name's, or else by those `around`."""
    setting = _list_telling("".join(words)) or _list_telling(around)
    return [_WORD.sub(lambda found: _unmix(found[0], setting), word) for word in words]


def _list_telling(text: str) -> str:
    """The letters that one script alone has."""
    return "".join(char for char in text if char.isalpha() and char not in _LATIN + _CYRILLIC)


def _unmix(word: str, setting: str) -> str:
    telling = _list_telling(word)
    if _is_mixed(telling):  # Weб is half transliterated, and only Latin has its W
        return transliterate(word, "cyrillic" if is_cyrillic(word) else "latin")
    if not (_is_mixed(word) or _may_be_either(word)):
        return word
    return word.translate(_TO_CYRILLIC if is_cyrillic(telling or setting or word) else _TO_LATIN)


def _is_mixed(word: str) -> bool:
    return len(set(map(is_cyrillic, word))) > 1


def _may_be_either(word: str) -> bool:
    """As Mej and Меј. An acronym is often in Latin on purpose."""
    return _SOUND_ALIKE.issuperset(word) and not (len(word) > 1 and word.isupper())

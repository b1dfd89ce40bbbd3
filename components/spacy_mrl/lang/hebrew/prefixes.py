"""Hebrew prefixes, where the spelling alone shows that they end."""

from pathlib import Path
from typing import NamedTuple

import regex
import yaml

_DATA = yaml.load((Path(__file__).parent / "data" / "prefixes.yml").read_bytes(), yaml.CSafeLoader)
ARTICLE: str = _DATA["article"]
HIDE_ARTICLE: tuple[str, ...] = tuple(_DATA["hide_article"])
PREFIX_LETTERS = "".join(prefix for slot in _DATA["slots"] for prefix in slot)
VAV = "ו"

_PREFIXES = "".join(f"({'|'.join(slot)})?" for slot in _DATA["slots"])
_ALL_PREFIXES = regex.compile(_PREFIXES)
_MAX_PREFIXES = sum(max(map(len, slot)) for slot in _DATA["slots"])
_ACRONYM_END = rf"\p{{Hebrew}}(?:{'|'.join(_DATA['acronym_endings'])})?'?(?!\w)"
_PLAIN_BREAK = regex.compile(
    rf"{_PREFIXES}(?<=.)(?:(\")(?!{_ACRONYM_END})(?=\w)|(?=[\d\p{{Latin}}]))"
)
_LETTER_NUMERAL = regex.compile(rf"{_PREFIXES}\p{{Hebrew}}'")


class Prefixed(NamedTuple):
    prefixes: tuple[str, ...]
    """With any quotation mark after them."""
    rest: str


def may_show_break(word: str) -> bool:
    """A quick test that every word passes of which the functions below have anything to say."""
    return not word.isalpha() or min(word) < "א" or max(word) > "ת"


def split_plain_prefixes(word: str) -> Prefixed | None:
    """Prefixes before a quotation mark, a number or a Latin word, as in וב1970."""
    found = _PLAIN_BREAK.match(word)
    return Prefixed(tuple(filter(None, found.groups())), word[found.end() :]) if found else None


def is_letter_numeral(word: str) -> bool:
    """A letter with its geresh, after any prefixes."""
    return bool(_LETTER_NUMERAL.fullmatch(word))


def spell_after_prefix(word: str) -> str:
    """A vav that opens a word is doubled there: לווינה. Three are never written in a row."""
    return VAV + word if word.startswith(VAV) and not word.startswith(2 * VAV) else word


def list_stems(word: str) -> dict[str, int]:
    """The word, and what is left after any letters that may be prefixes, with their number."""
    stems = {word: 0}
    for size in range(1, min(len(word) - 1, _MAX_PREFIXES + 1)):
        if _ALL_PREFIXES.fullmatch(word, 0, size):
            stems[word[size:]] = size
            if word.startswith(2 * VAV, size):
                stems[word[size + 1 :]] = size
    return stems

"""Pointed Hebrew leaves out the vavs and yods that unpointed text has. This puts them back."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import regex
import yaml

from ...characters import Normalised
from .prefixes import PREFIX_LETTERS, VAV

_SOURCE = Path(__file__).parent / "data" / "full_spelling.yml"
_DATA = yaml.load(_SOURCE.read_bytes(), yaml.CSafeLoader)
_YOD = "י"
_SHEVA, _HIRIQ, _PATAH, _DAGESH = "\u05b0\u05b4\u05b7\u05bc"
_HOLAM, _QUBUTS, _QAMATS_QATAN = "\u05b9\u05bb\u05c7"
_VOWEL = regex.compile(r"[\u05b0-\u05bb\u05c7]")
_WORD = regex.compile(r"(?:([א-ת])(\p{M}*))+")
_UNCHANGED = regex.compile(f"[{PREFIX_LETTERS}]{{0,3}}(?:{'|'.join(_DATA['unchanged'])})")


class _Letter(NamedTuple):
    letter: str = ""
    vowel: str = ""
    has_dagesh: bool = False

    @property
    def is_vowel_vav(self) -> bool:
        return self.letter == VAV and (self.vowel == _HOLAM or (self.has_dagesh and not self.vowel))


def spell_in_full(text: str) -> Normalised:
    """The points stay. A letter that is added has the offset of what follows it."""
    parts, offsets, done = list[str](), list[int](), 0
    for word in _WORD.finditer(text) if _VOWEL.search(text) else ():
        letters = list(map(_read_letter, word.captures(1), word.captures(2)))
        starts = [*word.starts(1), word.end()]
        for i, added in _list_missing(letters):
            parts += text[done : starts[i]], added
            offsets += *range(done, starts[i]), starts[i]
            done = starts[i]
    return Normalised("".join(parts) + text[done:], [*offsets, *range(done, len(text) + 1)])


def _read_letter(letter: str, points: str) -> _Letter:
    vowel = _VOWEL.search(points)
    return _Letter(letter, vowel[0].replace("\u05ba", _HOLAM) if vowel else "", _DAGESH in points)


def _list_missing(letters: Sequence[_Letter]) -> Iterator[tuple[int, str]]:
    """Each with the place of the letter that it goes before."""
    plain, padded = "".join(own.letter for own in letters), [*letters, _Letter(), _Letter()]
    for i, own in enumerate(() if _UNCHANGED.fullmatch(plain) else letters):
        before, after = padded[i - 1], padded[i + 1]
        is_inside = 0 < i < len(letters) - 1 and bool(own.vowel)
        if own.letter == VAV and is_inside and not own.is_vowel_vav:
            if VAV not in (before.letter, after.letter):
                yield i, VAV
        elif own.letter == _YOD and is_inside and _doubles_yod(plain, padded, i):
            yield i, _YOD
            continue
        if _takes_vav(own, after, is_last=i + 2 == len(letters)):
            yield i + 1, VAV
        elif own.vowel == _HIRIQ and _takes_yod(plain, padded, i):
            yield i + 1, _YOD


def _takes_vav(own: _Letter, after: _Letter, *, is_last: bool) -> bool:
    """For o and u, unless a silent alef or he stands for the o already."""
    if (
        own.letter == VAV
        or after.letter == VAV
        or own.vowel not in (_HOLAM, _QUBUTS, _QAMATS_QATAN)
    ):
        return False
    is_silent = not after.vowel and (after.letter == "א" or (after.letter == "ה" and is_last))
    return not is_silent or own.vowel == _QUBUTS


def _takes_yod(plain: str, letters: Sequence[_Letter], i: int) -> bool:
    """For an i in a syllable that no consonant closes, but a doubled one."""
    after = letters[i + 1]
    is_open = after.has_dagesh or after.vowel not in ("", _SHEVA) or letters[i + 2].is_vowel_vav
    if after.letter in (_YOD, "") or not is_open:
        return False
    is_first = not plain[:i].strip("וש")
    if plain[i] == "מ" and is_first:
        return plain[i:] in _DATA["root_mem"]
    return not (plain[i] == "ה" and is_first and after.vowel in (_HIRIQ, _PATAH))  # as in הגיע


def _doubles_yod(plain: str, letters: Sequence[_Letter], i: int) -> bool:
    """A consonant inside a word, with no vowel letter beside it. Not as in בית, or in הילד."""
    before, own, after = letters[i - 1 : i + 2]
    is_last = i + 2 == len(plain)
    if not plain[:i].strip(PREFIX_LETTERS) or after.letter in (VAV, _YOD) or before.is_vowel_vav:
        return False
    if before.vowel == _QUBUTS:
        return False
    if is_last and after.letter == "ה":
        return before.vowel == _HIRIQ
    return not (is_last and own.vowel == _HIRIQ and after.letter != "ם")

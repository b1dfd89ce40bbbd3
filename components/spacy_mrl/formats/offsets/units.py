"""Tell what a file's offsets count, where its texts make that matter.

doccano counts UTF-16 units or, by a project's setting, grapheme clusters. Label Studio once counted
the former, and now code points, as Prodigy and Python do. Labels that a script put into a tool come
out as they went in. So the evidence is in the labels: the letters that they quote, the length of
their text, and the words that they would cut.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

import regex

from ...doc.labelling import Label
from ...errors import MrlError
from ...lang.hebrew.prefixes import PREFIX_LETTERS
from .records import Mention, Unit

_USUAL = (Unit.CODE_POINTS, Unit.UTF16)
_UNEVEN = regex.compile(r"[\U00010000-\U0010ffff\r\p{M}\u200c\u200d]")
_CHARACTER, _SHOWN = regex.compile("(?s)."), regex.compile(r"(?s)\r\n|.")
_PIECES = {
    **dict.fromkeys(_USUAL, _CHARACTER),
    **dict.fromkeys([Unit.CODE_POINTS_SHOWN, Unit.UTF16_SHOWN], _SHOWN),
    Unit.GRAPHEMES: regex.compile(r"\X"),
}
_LETTER = r"[\p{L}\p{N}]\p{M}*"
_IN_WORD = regex.compile(rf"(?<={_LETTER})[\p{{L}}\p{{N}}\p{{M}}]")
_AFTER_PREFIXES = regex.compile(rf"(?<=(?<!{_LETTER})(?:[{PREFIX_LETTERS}]\p{{M}}*){{1,4}})\P{{M}}")
_CLEAN_START, _CLEAN_END = regex.compile(r"[\p{L}\p{N}#@]"), regex.compile(rf"(?<={_LETTER})")
_AT_SIGN, _AT_SPACE, _CUT = 1, 2, 3
"""The cost of a label with edges at punctuation or at white space, and of each inside a word."""


class Reading(NamedTuple):
    labels: tuple[Label, ...]
    cost: int


Readings = dict[Unit, Reading]


def list_readings(text: str, mentions: Sequence[Mention]) -> Readings:
    """The labels in each unit that puts them all inside the text, and on what they quote."""
    is_even = not mentions or not _UNEVEN.search(text)
    readings, faults = {}, []
    for unit in [Unit.CODE_POINTS] if is_even else Unit:
        places = range(len(text) + 1) if is_even else _list_places(text, unit)
        try:
            edges = [_place(text, places, mention) for mention in mentions]
        except MrlError as error:
            faults.append(error)
            continue
        pairs = zip(edges, mentions, strict=True)
        labels = tuple(Label(*_strip(text, *at), name) for at, own in pairs for name in own.labels)
        readings[unit] = Reading(labels, 0 if is_even else sum(_cost(text, *at) for at in edges))
    if not readings:
        raise faults[0]
    return dict.fromkeys(Unit, readings[Unit.CODE_POINTS]) if is_even else readings


class UnitJudge:
    """Weighs each unit against each other one, over all the texts of a file."""

    def __init__(self, all_readings: Iterable[Readings]) -> None:
        self._wins = Counter(
            (unit, other)
            for readings in all_readings
            for unit, other in permutations(Unit, 2)
            if unit in readings
            and (other not in readings or readings[unit].cost < readings[other].cost)
        )

    def choose(self, text: str, readings: Readings, own: Unit | None) -> list[Label]:
        """`own` is the tool's unit, which settles what the file leaves open."""
        usual = [unit for unit in _USUAL if unit in readings]
        units = [u for u in readings if u in usual or all(self._beats(u, x) for x in usual)]
        if any(readings[unit].cost == 0 for unit in units):
            units = [unit for unit in units if readings[unit].cost < _CUT]
        units = [u for u in units if not any(self._beats(other, u) for other in units)] or units
        chosen = readings[own if own and own in units else units[0]].labels
        for unit in [] if own in units else units:
            for first, second in zip(chosen, readings[unit].labels, strict=True):
                if first != second:
                    one, other = (text[label.start : label.end] for label in (first, second))
                    raise MrlError(
                        f"can't tell whether offsets count {units[0].value} or {unit.value}: "
                        f"{first.label} is {one!r} or {other!r}. Quote the right one in its "
                        'label, as in [0, 3, "PER", "Ana"].'
                    )
        return list(chosen)

    def _beats(self, unit: Unit, other: Unit) -> bool:
        return self._wins[unit, other] > 2 * self._wins[other, unit]


def _list_places(text: str, unit: Unit) -> list[int | None]:
    """Where each offset is in the text, or None for one in the middle of a character."""
    places: list[int | None] = []
    for piece in _PIECES[unit].finditer(text):
        is_pair = unit in (Unit.UTF16, Unit.UTF16_SHOWN) and piece[0] > "\uffff"
        places += [piece.start(), None] if is_pair else [piece.start()]
    return [*places, len(text)]


def _place(text: str, places: Sequence[int | None], mention: Mention) -> tuple[int, int]:
    """A quoted label may run past the end, over a line break that a browser added."""
    last = len(places) - 1
    first, final = mention.start, min(mention.end, last) if mention.quote else mention.end
    start, end = (places[first], places[final]) if 0 <= first <= final <= last else (None, None)
    name = f"{'/'.join(mention.labels)} at {mention.start} to {mention.end}"
    if start is None or end is None:
        raise MrlError(f"{name} is not in a text of {len(text):,} characters.")
    if mention.quote is not None and not mention.is_quoted_by(text[start:end]):
        letters = f"{name} is {text[start:end]!r:.40}, not {mention.quote!r:.40}"
        raise MrlError(f"a label quotes other letters than those at its offsets: {letters}.")
    return start, end


def _strip(text: str, start: int, end: int) -> tuple[int, int]:
    if not (letters := text[start:end].strip()):
        return start, end
    start = text.index(letters, start)
    return start, start + len(letters)


def _cost(text: str, start: int, end: int) -> int:
    cuts_start = _IN_WORD.match(text, start) and not _AFTER_PREFIXES.match(text, start)
    is_clean = _CLEAN_START.match(text, start) and _CLEAN_END.match(text, end)
    has_space = text[start:end] != text[start:end].strip()
    n_cuts = bool(cuts_start) + bool(_IN_WORD.match(text, end))
    return n_cuts * _CUT + (_AT_SPACE if has_space else 0 if is_clean else _AT_SIGN)

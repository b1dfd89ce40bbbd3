"""Where sentences end, by punctuation and line breaks, whatever the language or the tokenizer."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from ...doc.words import Words
from ..normalisation import shared_normaliser

_STOPS = frozenset(".!?؟。।")
_CLOSERS = frozenset("\"')]")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = regex.compile(
    rf"[\f\u2029]|(?>{_LINE_BREAK.pattern})[\p{{Zs}}\t\p{{Cf}}]*+(?:{_LINE_BREAK.pattern})"
)
_NOT_SPACE = regex.compile(r"\S")
# The widths at which editors and mailers wrap lines, and how full a line is before they do.
_WRAP_WIDTHS = range(40, 131)
_FULL_LINE = 0.85
_LONGEST_ABBREVIATION = 4
_MAX_CLOSERS = 3


class _Word(NamedTuple):
    text: str
    gap: str
    """The white space between it and the next word."""


def find_rule_starts(text: str, tokens: Words, *, headlines: bool) -> set[int]:
    """The places among the words. Without `headlines`, no line break in prose ends a sentence."""
    gaps = [text[end:start] for end, start in zip(tokens.ends, tokens.starts[1:], strict=False)]
    spaces = {gap: _NOT_SPACE.sub("", gap) for gap in set(gaps)}
    normalised = map(shared_normaliser().word, tokens.texts)
    words = list(map(_Word, normalised, [*map(spaces.__getitem__, gaps), ""]))
    starts = find_paragraph_starts(text, tokens)
    for first, last in pairwise(sorted({0, *starts, len(words)})):
        paragraph = words[first:last]
        signs = (i for i, word in enumerate(paragraph[:-1]) if not word.text.isalpha())
        ends = {i for i in signs if _ends_with_stop(paragraph, i)} | _line_ends(
            paragraph, headlines
        )
        starts.update(first + i + 1 for i in ends)
    return starts


def find_paragraph_starts(text: str, words: Words) -> set[int]:
    if text.isprintable():
        return set()
    return {bisect_right(words.starts, found.start()) for found in _PARAGRAPH_BREAK.finditer(text)}


def _gaps_with(pattern: regex.Pattern[str], words: Sequence[_Word]) -> list[int]:
    found = set(filter(pattern.search, {word.gap for word in words}))
    return [i for i, word in enumerate(words) if word.gap in found] if found else []


def _ends_with_stop(words: Sequence[_Word], i: int) -> bool:
    following = words[i + 1]
    is_spaced = bool(words[i].gap)
    if _is_stop(following.text) or following.text in (",", ";", ":") or _is_closer(words, i + 1):
        return False
    at = i
    while at > max(0, i - _MAX_CLOSERS) and _is_closer(words, at):
        at -= 1
    if not at or not _is_stop(stop := words[at].text):
        return False
    before, first = words[at - 1], following.text[0]
    if stop != ".":
        # Quoted questions and pauses often stand inside a sentence, and only a capital tells.
        is_doubtful = at < i or stop.startswith(".") or not is_spaced
        is_reply = at < i and is_spaced and first == words[i].text == '"'
        return first.isupper() or is_reply if is_doubtful else not first.islower()
    if not is_spaced:
        is_wordy = all(w.text.isalpha() and len(w.text) > 2 for w in (before, following))
        return is_wordy and not first.islower()
    if first.islower():
        return before.text.isalpha() and len(before.text) > _LONGEST_ABBREVIATION
    return len(before.text) > 1 or not before.text.isalpha()


def _is_stop(text: str) -> bool:
    return _STOPS.issuperset(text)


def _is_closer(words: Sequence[_Word], i: int) -> bool:
    """A quotation mark that touches the next word alone opens it."""
    is_opening = words[i - 1].gap and not words[i].gap and i + 1 < len(words)
    return words[i].text in _CLOSERS and not is_opening


def _line_ends(words: Sequence[_Word], headlines: bool) -> set[int]:
    """The line breaks that end a headline or an item, rather than wrap a sentence."""
    breaks = _gaps_with(_LINE_BREAK, words[:-1])
    if not breaks:
        return set()
    bounds = pairwise([-1, *breaks, len(words) - 1])
    widths = [sum(len(w.text) + bool(w.gap) for w in words[a + 1 : b + 1]) for a, b in bounds]
    widest = max(widths)
    is_prose = any(_is_stop(word.text) for word in words[-1 - _MAX_CLOSERS :])
    ends = set()
    for i, width in zip(breaks, widths, strict=False):
        following = words[i + 1].text
        is_full = widest in _WRAP_WIDTHS and width + len(following) >= _FULL_LINE * widest
        runs_on = is_full or following[0].islower() or words[i].text == ","
        if not (is_prose and (runs_on or not headlines)):
            ends.add(i)
    return ends

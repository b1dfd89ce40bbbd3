"""Where sentences end, by punctuation and line breaks, whatever the language or the tokenizer."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
from spacy.tokens import Doc, Span

from ..doc.words import word_tokens
from .normalisation import shared_normaliser

MAX_WORDS = 400
"""Text that runs on without an end is cut after this many words."""

_STOPS = frozenset(".!?؟。।")
_CLOSERS = frozenset("\"')]")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = regex.compile(r"[\f\u2029]|(?>\r\n|[\n\r\v\x85\u2028]).*[\n\r\v\x85\u2028]")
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


def sentence_lengths(doc: Doc, *, headlines: bool = False) -> list[int]:
    """How many words each sentence has. The Doc's own boundaries are not consulted.

    Without `headlines`, no line break in prose ends one: a model must see a wrapped name whole.
    """
    text, tokens, normalise = doc.text, word_tokens(doc), shared_normaliser().word
    ends = [token.idx for token in tokens[1:]] + [len(text)]
    gaps = [text[token.idx + len(token) : end] for token, end in zip(tokens, ends, strict=False)]
    spaces = {gap: _NOT_SPACE.sub("", gap) for gap in set(gaps)}
    words = [
        _Word(normalise(token.text), spaces[gap]) for token, gap in zip(tokens, gaps, strict=True)
    ]
    lengths = []
    for paragraph in _paragraphs(words):
        signs = (i for i, word in enumerate(paragraph[:-1]) if not word.text.isalpha())
        is_end = {i for i in signs if _ends_with_stop(paragraph, i)}
        bounds = sorted({-1, len(paragraph) - 1} | is_end | _line_ends(paragraph, headlines))
        for start, end in pairwise(bounds):
            whole, rest = divmod(end - start, MAX_WORDS)
            lengths += [MAX_WORDS] * whole + [rest] * bool(rest)
    return lengths


def split_sentences(doc: Doc) -> list[Span]:
    """The Doc's own boundaries and, where it leaves them open outside entities, the rules'."""
    words = word_tokens(doc)
    *firsts, _ = accumulate(sentence_lengths(doc, headlines=True), initial=0)
    starts = {0, len(doc), *(token.i for token in doc if token.is_sent_start)}
    for previous, word in ((words[i - 1], words[i]) for i in firsts[1:]):
        is_open = word.is_sent_start is None and word.ent_iob_ != "I"
        if is_open and starts.isdisjoint(range(previous.i + 1, word.i)):
            starts.add(word.i)
    return [doc[start:end] for start, end in pairwise(sorted(starts))]


def _paragraphs(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    ends = [i + 1 for i in _gaps_with(_PARAGRAPH_BREAK, words)]
    return (words[start:end] for start, end in pairwise(sorted({0, *ends, len(words)})))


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
        return first.isupper() if is_doubtful else not first.islower()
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

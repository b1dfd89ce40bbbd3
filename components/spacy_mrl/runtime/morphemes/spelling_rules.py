"""What a token's characters settle, whatever a network makes of one that training never had."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

import regex

from ...doc.biose import TagSpan, spans_to_tags, tags_to_spans
from ...lang.hebrew.prefixes import (
    Prefixed,
    is_letter_numeral,
    may_show_break,
    split_plain_prefixes,
)
from ...text.normalisation import EMOJI
from ...text.verbatim import is_address
from ...word_caches import word_cache
from .edit_scripts import Forms

Resegment = Callable[[list[int], list[str]], list[Forms]]
"""Segments these texts, each in the place of the word with that index."""
KnownSplits = Callable[[str], list[Forms]]
"""Those that the treebank has for a word."""

_SYMBOL = regex.compile(r"[\p{P}\p{S}\p{M}]*[\p{S}%‰§#@][\p{P}\p{S}\p{M}\u200d]*|[:;]-?[()DP]+|<3")
_PUNCTUATION = regex.compile(r"\p{P}+")
_INITIALS = regex.compile(r"(?:\p{L}\.)+\p{L}?")
_EMOJI = regex.compile(EMOJI)
_MAX_SIGN = 40


def mend_segments(
    words: Sequence[str], segments: Sequence[Forms], resegment: Resegment, look_up: KnownSplits
) -> list[Forms]:
    mended, broken = list(segments), {}
    unusual = [i for i, word in enumerate(words) if _may_need_mending(word)]
    for i in unusual:
        word, forms = words[i], segments[i]
        plain = split_plain_prefixes(word)
        if is_address(plain.rest if plain else word):
            mended[i] = (*plain.prefixes, plain.rest) if plain else (word,)
        elif forms[-1] == "'" and is_letter_numeral(word):
            mended[i] = (*forms[:-2], word[-2:])
        elif plain and not _has_break(forms, plain):
            broken[i] = plain
    if broken:
        rests = resegment(list(broken), [plain.rest for plain in broken.values()])
        for (i, plain), forms in zip(broken.items(), rests, strict=True):
            mended[i] = (*plain.prefixes, *forms)
    for i in unusual:
        mended[i] = _mend_quoted(words[i], mended[i], look_up)
    return mended


@word_cache
def _may_need_mending(word: str) -> bool:
    return may_show_break(word) and (not word.isalpha() or bool(split_plain_prefixes(word)))


def _mend_quoted(word: str, forms: Forms, look_up: KnownSplits) -> Forms:
    """A quotation mark hides what follows it from a network, so a known word is split as usual."""
    if '"' not in forms[1:-1] or not (plain := split_plain_prefixes(word)):
        return forms
    start, known = forms.index('"') + 1, look_up(plain.rest)
    return (*forms[:start], *known[0]) if known and forms[start:] not in known else forms


def _has_break(forms: Forms, plain: Prefixed) -> bool:
    """Whether the prefixes are apart from the rest, and any quotation mark from both."""
    if plain.prefixes[-1] == '"':
        return '"' in forms
    return any(form.startswith(plain.rest[0]) for form in forms)


@lru_cache(2**12)
def sign_pos(form: str) -> str:
    """PUNCT or SYM for a form that is no word or number, and otherwise ""."""
    sample = form[:_MAX_SIGN]
    return "SYM" if _SYMBOL.fullmatch(sample) else "PUNCT" if _PUNCTUATION.fullmatch(sample) else ""


def is_own_lemma(form: str) -> bool:
    if form.isalpha() or sign_pos(form):
        return False
    return is_address(form) or bool(_INITIALS.fullmatch(form))


@lru_cache(2**12)
def list_entity_places(form: str) -> str:
    """The letters of the BIOSE tags that a form may have, or "" for any.

    A site may be a name by itself. No other address, handle or emoji is any part of one.
    """
    if _EMOJI.match(form):
        return "O"
    if not is_address(form):
        return ""
    return "O" if "@" in form or "/" in form else "OS"


def without_opening_quotes(tags: Sequence[str], segments: Sequence[Forms]) -> list[str]:
    """An entity that opens in a token such as ב"הארץ starts after its quotation mark."""
    if not any('"' in token[1:-1] for token in segments):
        return list(tags)
    forms = [form for token in segments for form in token]
    ends = accumulate(map(len, segments))
    token_ends = [end for token, end in zip(segments, ends, strict=True) for _ in token]
    spans = []
    for start, end, label in tags_to_spans(tags):
        if '"' in forms[start : min(end, token_ends[start] - 1)]:
            start = forms.index('"', start) + 1
            end -= forms[end - 1] == '"' and forms[start:end].count('"') % 2
        if start < end:
            spans.append(TagSpan(start, end, label))
    return spans_to_tags(spans, len(tags))

"""A Doc's sentences, whatever tokenizer made it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from ..characters import is_blank
from ..doc.words import word_tokens
from .boundaries.model import LANGUAGES, Boundary, judge_boundaries, normalise
from .boundaries.rules import find_paragraph_starts, find_rule_starts

MAX_WORDS = 400
"""Text that runs on without an end is cut after this many words."""

# A name that is wrapped over two lines must be read whole, so a chunk ends at a sure break alone.
_SURE = 0.98

JUDGED: WeakKeyDictionary[Doc, list[Boundary]] = WeakKeyDictionary()
"""The model's view of each live Doc, which the tokenizer and every component ask for."""


def chunk_lengths(doc: Doc) -> list[int]:
    """How many words a network is to read at a time. No chunk crosses a start that the Doc has."""
    words = word_tokens(doc)
    starts = _find_starts(doc, words, is_sure=True)
    if doc.has_annotation("SENT_START"):
        places = [word.i for word in words]
        starts.update(bisect_right(places, token.i - 1) for token in doc if token.is_sent_start)
    return [end - start for start, end in pairwise(_cut_long(starts, len(words)))]


def split_sentences(doc: Doc) -> list[Span]:
    """The Doc's own boundaries and, where it leaves them open outside entities, ours."""
    words = word_tokens(doc)
    starts = {0, len(doc), *(token.i for token in doc if token.is_sent_start)}
    for i in _cut_long(_find_starts(doc, words, is_sure=False), len(words))[1:-1]:
        previous, word = words[i - 1], words[i]
        is_open = word.is_sent_start is None and word.ent_iob_ != "I"
        if is_open and starts.isdisjoint(range(previous.i + 1, word.i)):
            starts.add(word.i)
    return [doc[start:end] for start, end in pairwise(sorted(starts))]


def _find_starts(doc: Doc, words: Sequence[Token], *, is_sure: bool) -> set[int]:
    """The places among the words at which a sentence starts."""
    text, lang = doc.text, doc.lang_
    if lang not in LANGUAGES:
        return find_rule_starts(text, words, headlines=not is_sure)
    if doc not in JUDGED:
        JUDGED[doc] = list(judge_boundaries(normalise(text, lang), lang))
    starts, ends = find_paragraph_starts(text, words), [word.idx + len(word) for word in words]
    for boundary in JUDGED[doc]:
        i = bisect_right(ends, boundary.following)
        is_between = 0 < i < len(words) and is_blank(text[words[i].idx : boundary.following])
        if not is_between or boundary.probability <= 0.5:
            continue
        if is_sure and boundary.is_line_break:
            may_be_name = words[i - 1].is_title and words[i].is_title
            if may_be_name or boundary.probability <= _SURE:
                continue
        if not _keeps_its_stop(words[i - 1]) or "\n" in text[ends[i - 1] : ends[i]]:
            starts.add(i)
    return starts


def _keeps_its_stop(word: Token) -> bool:
    """Our tokenizer takes off a stop that ends a sentence, unless a special case says not to."""
    return word.text.endswith(".") and word.text[:-1].isalpha()


def _cut_long(starts: set[int], n_words: int) -> list[int]:
    bounds = pairwise(sorted({0, *starts, n_words}))
    return [*(cut for start, end in bounds for cut in range(start, end, MAX_WORDS)), n_words]

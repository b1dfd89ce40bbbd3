"""A Doc's sentences, whatever tokenizer made it."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy
from spacy.attrs import ENT_IOB, SENT_START
from spacy.tokens import Doc, Span, Token

from ..characters import is_blank
from ..doc.words import Words, read_words
from .boundaries.model import LANGUAGES, Boundary, judge_boundaries, normalise
from .boundaries.rules import find_paragraph_starts, find_rule_starts

MAX_WORDS = 400
"""Text that runs on without an end is cut after this many words."""

# A name that is wrapped over two lines must be read whole, so a chunk ends at a sure break alone.
_SURE = 0.98
_INSIDE = Token.iob_strings().index("I")


class Judged(NamedTuple):
    text: str
    """spaCy puts `doc.text` together anew each time."""
    boundaries: list[Boundary]


JUDGED: WeakKeyDictionary[Doc, Judged] = WeakKeyDictionary()
"""The model's view of each live Doc, which the tokenizer and every component ask for."""


def chunk_lengths(doc: Doc, words: Words) -> list[int]:
    """How many words a network is to read at a time. No chunk crosses a start that the Doc has."""
    starts = _find_starts(doc, words, is_sure=True)
    starts.update(bisect_left(words.indices, i) for i in _read_starts(doc))
    return [end - start for start, end in pairwise(_cut_long(starts, len(words.indices)))]


def sentence_bounds(doc: Doc, words: Words) -> list[int]:
    """The first token of each sentence, and then the Doc's length.

    They are the Doc's own boundaries and, where it leaves them open outside entities, ours.
    """
    starts, marks = {0, len(doc), *_read_starts(doc)}, doc.to_array([SENT_START, ENT_IOB])
    for i in _cut_long(_find_starts(doc, words, is_sure=False), len(words.indices))[1:-1]:
        previous, word = words.indices[i - 1 : i + 1]
        is_open = not marks[word, 0] and marks[word, 1] != _INSIDE
        if is_open and starts.isdisjoint(range(previous + 1, word)):
            starts.add(word)
    return sorted(starts)


def split_sentences(doc: Doc) -> list[Span]:
    return [doc[start:end] for start, end in pairwise(sentence_bounds(doc, read_words(doc)))]


def _read_starts(doc: Doc) -> list[int]:
    return numpy.flatnonzero(doc.to_array(SENT_START) == 1).tolist()


def _find_starts(doc: Doc, words: Words, *, is_sure: bool) -> set[int]:
    """The places among the words at which a sentence starts."""
    if (lang := doc.lang_) not in LANGUAGES:
        return find_rule_starts(doc.text, words, headlines=not is_sure)
    if doc not in JUDGED:
        JUDGED[doc] = Judged(doc.text, list(judge_boundaries(normalise(doc.text, lang), lang)))
    text, boundaries = JUDGED[doc]
    starts, ends, texts = find_paragraph_starts(text, words), words.ends, words.texts
    for boundary in (boundary for boundary in boundaries if boundary.probability > 0.5):
        i = bisect_right(ends, boundary.following)
        if not (0 < i < len(texts) and is_blank(text[words.starts[i] : boundary.following])):
            continue
        if is_sure and boundary.is_line_break:
            may_be_name = texts[i - 1].istitle() and texts[i].istitle()
            if may_be_name or boundary.probability <= _SURE:
                continue
        if not _keeps_its_stop(texts[i - 1]) or "\n" in text[ends[i - 1] : ends[i]]:
            starts.add(i)
    return starts


def _keeps_its_stop(word: str) -> bool:
    """Our tokenizer takes off a stop that ends a sentence, unless a special case says not to."""
    return word.endswith(".") and word[:-1].isalpha()


def _cut_long(starts: set[int], n_words: int) -> list[int]:
    bounds = pairwise(sorted({0, *starts, n_words}))
    return [*(cut for start, end in bounds for cut in range(start, end, MAX_WORDS)), n_words]

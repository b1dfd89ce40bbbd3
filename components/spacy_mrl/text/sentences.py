"""A Doc's sentences, whatever tokenizer made it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.attrs import SENT_START
from spacy.tokens import Doc, Span

from ..characters import is_blank
from ..doc.words import Words, read_words
from .boundaries.model import LANGUAGES, Boundary, judge_boundaries, normalise
from .boundaries.rules import find_paragraph_starts, find_rule_starts

MAX_WORDS = 400
"""Text that runs on without an end is cut after this many words."""

# A name that is wrapped over two lines must be read whole, so a chunk ends at a sure break alone.
_SURE = 0.98
_MAX_ITEM = 3
"""Words in a line of a list. Few texts are wrapped as narrowly."""


class Starts(NamedTuple):
    """The places among a Doc's words at which a sentence starts."""

    sure: set[int]
    likely: set[int]


@dataclass
class Judged:
    text: str
    """spaCy puts `doc.text` together anew each time."""
    boundaries: list[Boundary]
    placed: tuple[Words, Starts] | None = None
    """With the words that they were found among, since a Doc may be retokenised."""


JUDGED: WeakKeyDictionary[Doc, Judged] = WeakKeyDictionary()
"""The model's view of each live Doc, which the tokenizer and every component ask for."""


def chunk_lengths(doc: Doc, words: Words) -> list[int]:
    """How many words a network is to read at a time. No chunk crosses a start that the Doc has."""
    own = {bisect_left(words.indices, i) for i in _read_starts(doc)}
    starts = own | _find_starts(doc, words).sure | _find_cell_starts(JUDGED[doc].text, words)
    return [end - start for start, end in pairwise(_cut_long(starts, len(words.indices)))]


def sentence_bounds(doc: Doc, words: Words) -> list[int]:
    """The first token of each sentence, and then the Doc's length.

    They are the Doc's own boundaries and, where it leaves them open outside entities, ours.
    """
    starts = {0, len(doc), *_read_starts(doc)}
    for i in _cut_long(_find_starts(doc, words).likely, len(words.indices))[1:-1]:
        previous, word = words.indices[i - 1 : i + 1]
        is_open = (token := doc[word]).is_sent_start is None and token.ent_iob_ != "I"
        if is_open and starts.isdisjoint(range(previous + 1, word)):
            starts.add(word)
    return sorted(starts)


def split_sentences(doc: Doc) -> list[Span]:
    return [doc[start:end] for start, end in pairwise(sentence_bounds(doc, read_words(doc)))]


def _find_cell_starts(text: str, words: Words) -> set[int]:
    """After a tab, or between two rows or short lines: no name runs on there."""
    if text.isprintable():
        return set()
    lines = text.splitlines(keepends=True)
    is_item = [_is_item(line.strip()) for line in lines]
    ends = zip(accumulate(map(len, lines)), pairwise(is_item), strict=False)
    places = [end for end, neighbours in ends if all(neighbours)]
    places += (found.end() for found in re.finditer("\t", text))
    return {bisect_left(words.starts, place) for place in places}


def _is_item(line: str) -> bool:
    n_words = sum(word[0].isalpha() for word in line.split())
    return "\t" in line or (n_words <= _MAX_ITEM and not line.endswith((".", "!", "?")))


def _read_starts(doc: Doc) -> list[int]:
    return (doc.to_array(SENT_START) == 1).nonzero()[0].tolist()


def _find_starts(doc: Doc, words: Words) -> Starts:
    if (judged := JUDGED.get(doc)) is None:
        text, lang = doc.text, doc.lang_
        found = list(judge_boundaries(normalise(text, lang), lang)) if lang in LANGUAGES else []
        judged = JUDGED[doc] = Judged(text, found)
    if not judged.placed or judged.placed[0] != words:
        if doc.lang_ in LANGUAGES:
            starts = _place_boundaries(judged.text, judged.boundaries, words)
        else:
            sure = find_rule_starts(judged.text, words, headlines=False)
            is_line = judged.text.isprintable()
            likely = sure if is_line else find_rule_starts(judged.text, words, headlines=True)
            starts = Starts(sure, likely)
        judged.placed = words, starts
    return judged.placed[1]


def _place_boundaries(text: str, boundaries: list[Boundary], words: Words) -> Starts:
    sure = find_paragraph_starts(text, words)
    likely, texts, ends = set(sure), words.texts, words.ends if boundaries else []
    for boundary in (boundary for boundary in boundaries if boundary.probability > 0.5):
        i = bisect_right(ends, boundary.following)
        if not (0 < i < len(texts) and is_blank(text[words.starts[i] : boundary.following])):
            continue
        if _keeps_its_stop(texts[i - 1]) and "\n" not in text[ends[i - 1] : ends[i]]:
            continue
        likely.add(i)
        is_doubtful = boundary.is_line_break and boundary.probability <= _SURE
        if not (is_doubtful or _may_be_one_name(texts[i - 1], texts[i])):
            sure.add(i)
    return Starts(sure, likely)


def _may_be_one_name(first: str, second: str) -> bool:
    """With no stop between two capitals, only the entities can tell a headline from a name."""
    return first.istitle() and first[-1].isalpha() and second.istitle()


def _keeps_its_stop(word: str) -> bool:
    """Our tokenizer takes off a stop that ends a sentence, unless a special case says not to."""
    return word.endswith(".") and word[:-1].isalpha()


def _cut_long(starts: set[int], n_words: int) -> list[int]:
    bounds = pairwise(sorted({0, *starts, n_words}))
    return [*(cut for start, end in bounds for cut in range(start, end, MAX_WORDS)), n_words]

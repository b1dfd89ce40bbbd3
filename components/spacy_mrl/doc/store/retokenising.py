"""Hand morphemes to the tokens that have their letters, in a retokenised, cut or joined Doc.

spaCy tells nobody of these, so it is done when the tokens are found to differ from a layer's view.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc, Token

from ..biose import spread_tag
from ..morpheme import Analysis, Morpheme, make_morpheme, shift
from ..words import mark_as_word, word_tokens
from . import storage
from .edits import follow_edits
from .layer import (
    ATTRIBUTES,
    DEP,
    ENT_IOB,
    ENT_TYPE,
    HEAD,
    IDX,
    LEMMA,
    LENGTH,
    MORPH,
    ORTH,
    POS,
    TAG,
    InnerTags,
    Layer,
)
from .projection import stem_index

INNER_TAGS = "mrl_inner_tags"
"""In format 1, a token's record of its nested entities."""
_EDITED = 1
"""In a view, a value that no lemma, tag or label has."""
_AFTER_SPLIT = 16


class Tagged(NamedTuple):
    morpheme: Morpheme
    inner_tags: Sequence[str]


class Placed(NamedTuple):
    token: Token
    tagged: Tagged


class _Former(NamedTuple):
    """A token as it was, at the characters that it has now."""

    start: int
    end: int
    analysis: Analysis
    inner_tags: InnerTags
    view: list[int]
    head_start: int | None = None
    """None if its head has been cut off, or is not known."""


def realign(doc: Doc, layers: Iterable[tuple[int, Layer]]) -> Layer:
    """One layer for the Doc's tokens, from layers of other tokens and where each one starts."""
    text, now = doc.text, doc.to_array(ATTRIBUTES)
    runs = [run for start, layer in layers for run in _find_runs(doc, text, start, layer)]
    places = {(a, a + size): i for i, (a, size) in enumerate(now[:, [IDX, LENGTH]].tolist())}
    # What was cut off one of several joined Docs may match a little of another's text by chance.
    found = [former for run in sorted(runs, key=len, reverse=True) for former in run]
    found.sort(key=lambda former: former[:2] not in places)
    formers, taken = [], bytearray(len(text))
    for former in [*found, *_read_format_1(doc)]:
        if not any(taken[former.start : former.end]):
            taken[former.start : former.end] = b"\1" * (former.end - former.start)
            formers.append(former)
    formers.sort(key=lambda former: former.start)
    layer = Layer(now.copy())
    if all(former[:2] in places for former in formers):
        for former in formers:
            layer.analyses[i := places[former[:2]]] = former.analysis
            layer.set_inner_tags(i, former.inner_tags)
    else:
        write_divided(layer, _divide_all(doc, formers))
    _recall_view(doc, layer.view, formers)
    follow_edits(doc, layer, now, is_cut=True)
    return layer


def _find_runs(doc: Doc, text: str, offset: int, layer: Layer) -> Iterator[list[_Former]]:
    """The layer's tokens that the text has, in unbroken runs."""
    starts = layer.view[:, IDX].astype(numpy.int64) + offset
    heads = layer.view[:, HEAD].astype(numpy.int64)
    first, last = numpy.searchsorted(starts, [0, len(text)]).tolist()
    rows = enumerate(layer.view[first:last].tolist(), first)

    def is_in_text(item: tuple[int, list[int]]) -> bool:
        start = (row := item[1])[IDX] + offset
        return doc.vocab.strings[text[start : start + row[LENGTH]]] == row[ORTH]

    for is_found, items in groupby(rows, is_in_text):
        if not is_found:
            continue
        own, run = dict(items), []
        for i, row in own.items():
            start, head = row[IDX] + offset, i + int(heads[i])
            head_start = own[head][IDX] + offset if head in own else None
            annotation = layer.analyses[i], layer.get_inner_tags(i), row, head_start
            run.append(_Former(start, start + row[LENGTH], *annotation))
        if min(own) > 0:
            _drop_cut_entity(run, range(len(run)), step=1)
        if max(own) < len(starts) - 1:
            _drop_cut_entity(run, range(len(run) - 1, -1, -1), step=-1)
        yield run


def _drop_cut_entity(run: list[_Former], order: range, step: int) -> None:
    """As in `doc.ents`, what is left of an entity that a cut runs through is unknown."""
    going_on = ("I", "E" if step == 1 else "B")
    for i in order:
        own, inner = list(run[i].analysis)[::step], list(run[i].inner_tags)[::step]
        cut = [m._replace(ent_tag="") for m in takewhile(lambda m: m.ent_tag[:1] in going_on, own)]
        own[: len(cut)], inner[: len(cut)] = cut, [()] * len(cut)
        run[i] = run[i]._replace(analysis=tuple(own[::step]), inner_tags=inner[::step])
        if len(cut) < len(own):
            return


def _read_format_1(doc: Doc) -> Iterator[_Former]:
    """It has no view, so any attribute that a token has counts as edited."""
    nested = {record.start: record.payload for record in storage.token_records(doc, INNER_TAGS)}
    for start, text, rows in sorted(storage.token_records(doc, storage.MORPHEMES)):
        analysis, inner = tuple(map(make_morpheme, rows)), nested.get(start, ())
        if [tuple(row[:2]) for row in inner] != [(m.form, m.ent_tag) for m in analysis]:
            inner = [("", "", ())] * len(analysis)
        if not text.isalpha() and rows and (span := doc.char_span(start, start + len(text))):
            mark_as_word(span[0])
        is_merged = len(text.split()) > 1
        view = [] if is_merged else [0] * len(ATTRIBUTES)
        yield _Former(start, start + len(text), analysis, [tuple(row[2]) for row in inner], view)


def _recall_view(doc: Doc, view: Any, formers: Sequence[_Former]) -> None:
    """Put back what users have changed, but not what spaCy does as it cuts, merges and splits."""
    starts, ends = [former.start for former in formers], [former.end for former in formers]
    places = {former[:2] for former in formers}
    for token, row in zip(doc, view, strict=True):
        start, end = token.idx, token.idx + len(token)
        first = bisect_right(ends, start)
        parts = formers[first : bisect_left(starts, end)]
        if not parts or not all(part.view for part in parts):
            continue
        if (start, end) in places:
            _recall_token(token, row, parts[0], places)
        elif all(part.view[ORTH] for part in parts):
            is_split = start > parts[0].start or end < parts[-1].end
            # spaCy leaves the later parts of a split token the attributes of the tokens after it.
            sources = formers[first : first + _AFTER_SPLIT] if start > parts[0].start else parts
            for column in (ENT_TYPE, POS, TAG, MORPH):
                if int(row[column]) not in [0, *(own.view[column] for own in sources if own.view)]:
                    row[column] = _EDITED
            stems = [p.analysis[stem_index(p.analysis)].lemma for p in parts if p.analysis]
            usual = token.text if is_split else "".join(stems)
            if "".join(token.lemma_.split()) not in ("", "".join(usual.split())):
                row[LEMMA] = _EDITED


def _recall_token(token: Token, row: Any, former: _Former, places: set[tuple[int, int]]) -> None:
    head = token.head
    if not former.view[ORTH]:
        # Format 1 may have been stored with entities that only `doc.ents` has, and opens as it was.
        is_in_entity = any(m.ent_tag not in ("", "O") for m in former.analysis)
        row[ENT_IOB if is_in_entity else LEMMA :] = 0
        return
    row[ENT_IOB:HEAD] = former.view[ENT_IOB:HEAD]
    if former.head_start is not None:
        row[DEP] = former.view[DEP]
        if head.idx != former.head_start and (head.idx, head.idx + len(head)) in places:
            row[HEAD] = ~row[HEAD]


def _divide_all(doc: Doc, formers: Iterable[_Former]) -> Iterator[list[Placed]]:
    words = word_tokens(doc)
    starts, ends = [t.idx for t in words], [t.idx + len(t) for t in words]
    for former in formers:
        morphemes = shift(former.analysis, former.start)
        for morpheme, inner in zip(morphemes, former.inner_tags, strict=True):
            # An unwritten morpheme goes with the next letter or, at its token's end, the last.
            start = min(morpheme.start_char, former.end - 1)
            end = max(morpheme.end_char, start + 1)
            tokens = words[bisect_right(ends, start) : bisect_left(starts, end)]
            yield _divide(Tagged(morpheme, inner), tokens)


def write_divided(layer: Layer, divided: Iterable[Sequence[Placed]]) -> None:
    """Store the parts of each of a Doc's morphemes, with the numbers that its tree now needs."""
    sentences: list[list[Sequence[Placed]]] = [[]]
    for parts in filter(None, divided):
        if parts[0].tagged.morpheme.id == 1:
            sentences.append([])
        sentences[-1].append(parts)
    held = defaultdict(list)
    for sentence in sentences:
        for token, tagged in _renumber(sentence):
            held[token.i, token.idx].append(tagged)
    for (i, start), own in held.items():
        layer.analyses[i] = shift([morpheme for morpheme, _ in own], -start)
        layer.set_inner_tags(i, [inner for _, inner in own])


def _divide(tagged: Tagged, tokens: Sequence[Token]) -> list[Placed]:
    """A morpheme that a split runs through becomes several, which hang from the first."""
    whole, parts = tagged.morpheme, []
    layers = [spread_tag(tag, len(tokens)) for tag in (whole.ent_tag, *tagged.inner_tags)]
    for i, token in enumerate(tokens):
        start, end = max(whole.start_char, token.idx), min(whole.end_char, token.idx + len(token))
        part = whole._replace(start_char=start, end_char=end, ent_tag=layers[0][i])
        if len(tokens) > 1:
            letters = token.text[start - token.idx : end - token.idx]
            part = part._replace(form=letters, lemma=whole.lemma and letters)
        if i and whole.head is not None:
            part = part._replace(head=whole.id, dep="flat")
        parts.append(Placed(token, Tagged(part, [layer[i] for layer in layers[1:]])))
    return parts


def _renumber(sentence: Sequence[Sequence[Placed]]) -> Iterator[Placed]:
    """Each item has the parts of one morpheme."""
    added_at = [part.tagged.morpheme.id or 0 for parts in sentence for part in parts[1:]]
    for parts in sentence:
        for i, (token, (morpheme, inner)) in enumerate(parts):
            if morpheme.id is not None:
                morpheme = morpheme._replace(
                    id=morpheme.id + bisect_left(added_at, morpheme.id) + i
                )
            if morpheme.head:
                morpheme = morpheme._replace(
                    head=morpheme.head + bisect_left(added_at, morpheme.head)
                )
            yield Placed(token, Tagged(morpheme, inner))

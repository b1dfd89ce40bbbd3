"""Hand morphemes to the tokens that have their letters, in a retokenised, cut or joined Doc.

spaCy tells nobody of these, so it is done when the tokens are found to differ from a layer's view.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc, Token

from ..biose import spread_tag
from ..morpheme import Morpheme, make_morpheme, shift
from ..words import mark_as_word, read_words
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
    NESTING,
    ORTH,
    POS,
    TAG,
    Layer,
    nest_tags,
    retag,
)
from .projection import stem_index

INNER_TAGS = "mrl_inner_tags"
"""In format 1, a token's record of its nested entities."""
_EDITED = 1
"""In a view, a value that no lemma, tag or label has."""
_AFTER_SPLIT = 16

Parts = list[tuple[int, Morpheme]]
"""What one morpheme has become, with each part's token and with offsets in the text."""


class _Former(NamedTuple):
    """A token as it was, at the characters that it has now."""

    start: int
    end: int
    morphemes: list[Morpheme]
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
            layer.analyses[places[former[:2]]] = tuple(former.morphemes)
    else:
        write_divided(layer, _divide_among_tokens(doc, text, formers))
    _recall_view(doc, layer.view, formers)
    follow_edits(doc, layer, now, is_cut=True)
    return layer


def _find_runs(doc: Doc, text: str, offset: int, layer: Layer) -> Iterator[list[_Former]]:
    """The layer's tokens that the text has, in unbroken runs."""
    starts, heads = layer.view[:, [IDX, HEAD]].astype(numpy.int64).T
    first, last = numpy.searchsorted(starts + offset, [0, len(text)]).tolist()
    rows = enumerate(layer.view[first:last].tolist(), first)

    def is_in_text(item: tuple[int, list[int]]) -> bool:
        start = (row := item[1])[IDX] + offset
        return doc.vocab.strings[text[start : start + row[LENGTH]]] == row[ORTH]

    for own in (dict(items) for is_found, items in groupby(rows, is_in_text) if is_found):
        run = []
        for i, row in own.items():
            start, head = row[IDX] + offset, i + int(heads[i])
            head_start = own[head][IDX] + offset if head in own else None
            run.append(_Former(start, start + row[LENGTH], [*layer.analyses[i]], row, head_start))
        if min(own) > 0:
            _drop_cut_entity(run, step=1)
        if max(own) < len(starts) - 1:
            _drop_cut_entity(run, step=-1)
        yield run


def _drop_cut_entity(run: list[_Former], step: int) -> None:
    """As in `doc.ents`, what is left of an entity that a cut runs through is unknown."""
    for own in (former.morphemes for former in run[::step]):
        for i in range(len(own))[::step]:
            if own[i].ent_tag[:1] not in ("I", "E" if step == 1 else "B"):
                return
            own[i] = own[i]._replace(ent_tag="")


def _read_format_1(doc: Doc) -> Iterator[_Former]:
    """It has no view, so any attribute that a token has counts as edited."""
    nested = {record.start: record.payload for record in storage.token_records(doc, INNER_TAGS)}
    for start, text, rows in sorted(storage.token_records(doc, storage.MORPHEMES)):
        analysis, inner = tuple(map(make_morpheme, rows)), nested.get(start, ())
        if [tuple(row[:2]) for row in inner] == [(m.form, m.ent_tag) for m in analysis]:
            analysis = retag(analysis, [nest_tags([outer, *tags]) for _, outer, tags in inner])
        if not text.isalpha() and rows and (span := doc.char_span(start, start + len(text))):
            mark_as_word(span[0])
        is_merged = len(text.split()) > 1
        view = [] if is_merged else [0] * len(ATTRIBUTES)
        yield _Former(start, start + len(text), list(analysis), view)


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
            stems = [p.morphemes[stem_index(p.morphemes)].lemma for p in parts if p.morphemes]
            usual = token.text if is_split else "".join(stems)
            if "".join(token.lemma_.split()) not in ("", "".join(usual.split())):
                row[LEMMA] = _EDITED


def _recall_token(token: Token, row: Any, former: _Former, places: set[tuple[int, int]]) -> None:
    head = token.head
    if not former.view[ORTH]:
        # Format 1 may have been stored with entities that only `doc.ents` has, and opens as it was.
        is_in_entity = any(m.ent_tag not in ("", "O") for m in former.morphemes)
        row[ENT_IOB if is_in_entity else LEMMA :] = 0
        return
    row[ENT_IOB:HEAD] = former.view[ENT_IOB:HEAD]
    if former.head_start is not None:
        row[DEP] = former.view[DEP]
        if head.idx != former.head_start and (head.idx, head.idx + len(head)) in places:
            row[HEAD] = ~row[HEAD]


def _divide_among_tokens(doc: Doc, text: str, formers: Iterable[_Former]) -> Iterator[Parts]:
    words = read_words(doc)
    starts, ends = words.starts, words.ends
    for former in formers:
        for whole in shift(former.morphemes, former.start):
            # An unwritten morpheme goes with the next letter or, at its token's end, the last.
            start = min(whole.start_char, former.end - 1)
            end = max(whole.end_char, start + 1)
            own = range(bisect_right(ends, start), bisect_left(starts, end))
            places = [(max(whole.start_char, starts[i]), min(whole.end_char, ends[i])) for i in own]
            parts = divide(whole, places, text, "flat") if places else []
            yield [(words.indices[i], part) for i, part in zip(own, parts, strict=True)]


def divide(whole: Morpheme, places: list[tuple[int, int]], text: str, dep: str) -> list[Morpheme]:
    """A part for each range of the text. The others hang from the first as `dep`."""
    parts = [whole._replace(start_char=start, end_char=end) for start, end in places]
    if len(parts) == 1:
        return parts
    layers = [spread_tag(tag, len(parts)) for tag in whole.ent_tag.split(NESTING)]
    for i, tags in enumerate(zip(*layers, strict=True)):
        form = text[slice(*places[i])]
        parts[i] = parts[i]._replace(form=form, lemma=whole.lemma and form, ent_tag=nest_tags(tags))
        if i and whole.head is not None:
            parts[i] = parts[i]._replace(head=whole.id, dep=dep)
    return parts


def write_divided(layer: Layer, divided: Iterable[Parts]) -> None:
    """Store the parts of each of a Doc's morphemes, with the numbers that its trees now need."""
    sentences: list[list[Parts]] = [[]]
    for parts in filter(None, divided):
        if parts[0][1].id == 1:
            sentences.append([])
        sentences[-1].append(parts)
    held = defaultdict(list)
    for sentence in sentences:
        added_at = [part.id or 0 for parts in sentence for _, part in parts[1:]]
        for parts in sentence:
            for i, (token, part) in enumerate(parts):
                own_id, head = (n and n + bisect_left(added_at, n) for n in (part.id, part.head))
                held[token].append(part._replace(id=own_id and own_id + i, head=head))
    for token, morphemes in held.items():
        layer.analyses[token] = shift(morphemes, -int(layer.view[token, IDX]))

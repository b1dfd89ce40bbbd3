"""Lay a sentence out on a grid with a column a morpheme. The browser measures and mirrors it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from spacy.displacy.render import DependencyRenderer, EntityRenderer
from spacy.tokens import Doc

from ..doc.biose import TagSpan, spans_to_layers, tags_to_spans
from ..doc.entity_layers import get_entity_layers
from ..doc.morpheme import Morpheme, head_positions
from ..doc.token_view import analyses, sentences

_ENTITY = '<mark style="background: {bg}">{text}<small dir="ltr">{label}</small></mark>'
_COLOURS = {"PER": "#c9bfff", "PERSON": "#c9bfff"}


class Box(NamedTuple):
    """What stands over or under the morphemes from `start` up to `end`."""

    start: int
    end: int
    text: str
    level: int = 0
    style: str = ""
    """An entity's colour, or the end of an arc that has the arrow."""


class Diagram(NamedTuple):
    direction: str
    text: Markup
    tokens: list[Box]
    morphemes: list[Morpheme]
    entities: list[Box]
    arcs: list[Box]


def draw_sentences(doc: Doc) -> Iterator[Diagram]:
    marker = EntityRenderer({"template": _ENTITY, "colors": _COLOURS})
    analysed = {token.i: morphemes for token, morphemes in analyses(doc)}
    firsts = list(accumulate((len(analysed.get(i, ())) for i in range(len(doc))), initial=0))
    layers = spans_to_layers(_list_entities(doc, firsts), firsts[-1])
    for sentence in sentences(doc):
        if not (words := [token for token in sentence if token.i in analysed]):
            continue
        first, last = firsts[sentence.start], firsts[sentence.end]
        morphemes = [morpheme for word in words for morpheme in analysed[word.i]]
        tokens = [Box(firsts[w.i] - first, firsts[w.i + 1] - first, w.text) for w in words]
        bars = [
            Box(*span, level, marker.colors.get(span.label.upper(), marker.default_color))
            for level, tags in enumerate(layers)
            for span in tags_to_spans(tags[first:last])
        ]
        text, at = doc[words[0].i : words[-1].i + 1].text, words[0].idx
        outermost = [
            {
                "start": morphemes[bar.start].start_char - at,
                "end": morphemes[bar.end - 1].end_char - at,
                "label": escape(bar.text),
            }
            for bar in bars
            if not bar.level
        ]
        marker.direction = _direction(text)
        marked = Markup(marker.render_ents(text, outermost, None))
        yield Diagram(marker.direction, marked, tokens, morphemes, bars, _arcs(morphemes))


def _list_entities(doc: Doc, firsts: Sequence[int]) -> list[TagSpan]:
    """The morphemes' own, and those that `doc.ents` alone has, from each token's first morpheme."""
    exact = [span for tags in get_entity_layers(doc) for span in tags_to_spans(tags)]
    covered = {i for start, end, _ in exact for i in range(start, end)}
    wide = (TagSpan(firsts[span.start], firsts[span.end], span.label_) for span in doc.ents)
    return exact + [s for s in wide if s.start < s.end and covered.isdisjoint(range(*s[:2]))]


def _arcs(morphemes: Sequence[Morpheme]) -> list[Box]:
    """From the middle of column `start` to that of `end`. A root has none."""
    arcs: list[Any] = [
        {"start": min(i, head), "end": max(i, head), "label": morphemes[i].dep, "to": i}
        for i, head in enumerate(head_positions(morphemes))
        if head is not None and head not in (-1, i)
    ]
    levels = DependencyRenderer().get_levels(arcs)
    return [
        Box(start, end, label, levels[start, end, label], "start" if to == start else "end")
        for start, end, label, to in (arc.values() for arc in arcs)
    ]


def _direction(text: str) -> str:
    """That of most of the letters, since a Hebrew sentence may open with a Latin name."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"

"""Lay a sentence out on a grid with a column a morpheme. The browser measures and mirrors it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from spacy.displacy.render import DependencyRenderer, EntityRenderer
from spacy.tokens import Doc

from ..doc.entities import get_morpheme_ents
from ..doc.morpheme import Morpheme, head_positions
from ..doc.token_view import analyses, sentences

_ENTITY = '<mark style="background: {bg}">{text}<small dir="ltr">{label}</small></mark>'
_COLOURS = {"PER": "#c9bfff", "PERSON": "#c9bfff"}


class Entity(NamedTuple):
    start_char: int
    end_char: int
    label: str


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
    doc_entities = _entities(doc)
    for sentence in sentences(doc):
        words = [token for token in sentence if token.i in analysed]
        if not words:
            continue
        start, end = words[0].idx, words[-1].idx + len(words[-1])
        entities = [
            Entity(max(e.start_char, start), min(e.end_char, end), e.label)
            for e in doc_entities
            if e.start_char < end and start < e.end_char
        ]
        morphemes = [morpheme for word in words for morpheme in analysed[word.i]]
        ends = accumulate(len(analysed[word.i]) for word in words)
        tokens = [
            Box(at - len(analysed[w.i]), at, w.text) for w, at in zip(words, ends, strict=True)
        ]
        text = doc[words[0].i : words[-1].i + 1].text
        bars = list(_entity_bars(entities, morphemes, marker))
        outermost = [
            {"start": e.start_char - start, "end": e.end_char - start, "label": escape(e.label)}
            for e, bar in zip(entities, bars, strict=True)
            if not bar.level
        ]
        marker.direction = _direction(text)
        marked = Markup(marker.render_ents(text, outermost, None))
        yield Diagram(marker.direction, marked, tokens, morphemes, bars, _arcs(morphemes))


def _entities(doc: Doc) -> list[Entity]:
    """The morphemes' own, and those that `doc.ents` alone has."""
    exact = [Entity(e.start_char, e.end_char, e.label) for e in get_morpheme_ents(doc)]
    covered = {at for entity in exact for at in range(entity.start_char, entity.end_char)}
    others = [
        Entity(span.start_char, span.end_char, span.label_)
        for span in doc.ents
        if covered.isdisjoint(range(span.start_char, span.end_char))
    ]
    return sorted(exact + others, key=lambda entity: (entity.start_char, -entity.end_char))


def _entity_bars(
    entities: Sequence[Entity], morphemes: Sequence[Morpheme], marker: EntityRenderer
) -> Iterator[Box]:
    """An entity inside another goes a level lower."""
    for i, (start, end, label) in enumerate(entities):
        inside = [j for j, m in enumerate(morphemes) if start <= m.start_char <= m.end_char <= end]
        written = [j for j in inside if morphemes[j].start_char < morphemes[j].end_char] or inside
        # An unwritten morpheme at an edge is inside only if its own tag says so.
        tagged = [j for j in inside if morphemes[j].ent_tag[2:] == label]
        columns = written + tagged or [0]
        level = sum(start < earlier.end_char for earlier in entities[:i])
        colour = marker.colors.get(label.upper(), marker.default_color)
        yield Box(min(columns), max(columns) + 1, label, level, colour)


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

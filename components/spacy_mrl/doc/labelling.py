"""Put entities that are given by their characters on a Doc's morphemes."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import index
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..characters import is_blank
from ..errors import MrlError
from .biose import TagSpan, spans_to_layers
from .entities import MorphemeEntity, project_entities
from .entity_layers import set_entity_layers
from .morpheme import Morpheme
from .store import storage
from .store.access import open_layer
from .store.copies import adopt_part
from .store.retokenising import divide, write_divided
from .token_morphemes import list_morphemes, set_morphemes
from .token_view import analyses
from .words import word_tokens

_RECORD = "mrl_entities_only"


class Label(NamedTuple):
    start: int
    end: int
    label: str


def set_morpheme_ents(doc: Doc, entities: Iterable[Any]) -> None:
    """From (start_char, end_char, label). A morpheme is split where an entity's edge is in it."""
    given = list(entities)
    labels, faults = trim_labels(doc.text, map(as_label, given))
    if faults := faults or _find_crossings(doc.text, labels):
        raise MrlError(faults[0])
    put_labels(doc, labels, keep=[e for e in given if isinstance(e, MorphemeEntity)])


def put_labels(doc: Doc, labels: Sequence[Label], keep: Iterable[MorphemeEntity] = ()) -> None:
    """Trimmed labels, which may cross. One of `keep` keeps the unwritten article it opens with."""
    fill_morphemes(doc)
    _split_morphemes(doc, labels)
    morphemes = [morpheme for analysis in list_morphemes(doc) for morpheme in analysis]
    written = [(i, m) for i, m in enumerate(morphemes) if m.start_char < m.end_char]
    starts, ends = [m.start_char for _, m in written], [m.end_char for _, m in written]
    unwritten = {
        as_label(e): next((i for i, m in enumerate(e.morphemes) if m.start_char < m.end_char), 0)
        for e in keep
    }
    relabelled = {label[:2]: count for label, count in unwritten.items()}
    spans = []
    for label in labels:
        first = written[bisect_right(ends, label.start)][0]
        last = written[bisect_left(starts, label.end) - 1][0]
        first -= unwritten.get(label, relabelled.get(label[:2], 0))
        spans.append(TagSpan(max(first, 0), last + 1, label.label))
    set_entity_layers(doc, spans_to_layers(spans, len(morphemes)))
    doc.set_ents(project_entities(doc))


def as_label(entity: Any) -> Label:
    if isinstance(entity, MorphemeEntity):
        return Label(entity.start_char, entity.end_char, entity.label)
    try:
        start, end, label = entity
        if isinstance(label, str) and label.strip():
            return Label(index(start), index(end), label)
    except (TypeError, ValueError):
        pass
    raise MrlError(f"Expected an entity as (start_char, end_char, label), got {entity!r}.")


def trim_labels(text: str, labels: Iterable[Label]) -> tuple[list[Label], list[str]]:
    """Those that can stand, without white space at their edges, and why the others can't.

    Of several labels for the same letters, the first stays the outermost.
    """
    trimmed, faults = [], []
    for start, end, label in labels:
        if not 0 <= start < end <= len(text):
            faults.append(
                f"{label} at {start} to {end} is not in a text of {len(text)} characters."
            )
        elif is_blank(text[start:end]):
            faults.append(f"{label} at {start} to {end} has no letters.")
        else:
            trimmed.append(Label(*_trim(text, start, end), label))
    return sorted(dict.fromkeys(trimmed), key=lambda own: (own.start, -own.end)), faults


def _find_crossings(text: str, labels: Sequence[Label]) -> list[str]:
    faults = []
    around: list[Label] = []
    for own in labels:
        while around and around[-1].end <= own.start:
            around.pop()
        if around and around[-1].end < own.end:
            first, second = (f"{e.label} {text[e.start : e.end]!r}" for e in (around[-1], own))
            faults.append(f"{second} overlaps {first}, and neither is inside the other.")
        else:
            around.append(own)
    return faults


def fill_morphemes(doc: Doc) -> None:
    """Make each word that has no morphemes one, with its token's annotation."""
    own = list_morphemes(doc)
    for token, morphemes in analyses(doc):
        if not own[token.i]:
            set_morphemes(token, morphemes)


def mark_entities_only(doc: Doc) -> None:
    """Say that the Doc's morphemes are a model's guess, and that nothing is to learn them."""
    for token in word_tokens(doc)[:1]:
        storage.store(token, _RECORD, True)


def has_entities_only(doc: Doc) -> bool:
    adopt_part(doc)
    return bool(storage.load_any(doc, _RECORD))


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    """A point or an accent goes with its letter."""
    while is_blank(text[start]):
        start += 1
    while is_blank(text[end - 1]):
        end -= 1
    while start + 1 < end and unicodedata.combining(text[start]):
        start += 1
    while end < len(text) and unicodedata.combining(text[end]):
        end += 1
    return start, end


def _split_morphemes(doc: Doc, labels: Sequence[Label]) -> None:
    text, edges = doc.text, sorted({edge for label in labels for edge in label[:2]})
    divided = []
    for i, morphemes in enumerate(list_morphemes(doc)):
        if morphemes and all(m.start_char == m.end_char for m in morphemes):
            start, end = doc[i].idx, doc[i].idx + len(doc[i])
            if any(label.start < end and start < label.end for label in labels):
                raise MrlError(
                    f"An entity has the token {doc[i].text!r}, but its morphemes have no letters "
                    "of the text. Give them a start_char and an end_char."
                )
        divided += [[(i, part) for part in _split(m, text, edges)] for m in morphemes]
    if any(len(parts) > 1 for parts in divided):
        write_divided(open_layer(doc), divided)


def _split(whole: Morpheme, text: str, edges: Sequence[int]) -> list[Morpheme]:
    """The longest part keeps the tags, and the first the arc."""
    start, end = whole.start_char, whole.end_char
    inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
    cuts = [at for at in inside if not is_blank(text[start:at]) and not is_blank(text[at:end])]
    if not cuts:
        return [whole]
    parts = divide(whole, list(pairwise([start, *cuts, end])), text, "dep")
    longest = max(parts, key=lambda part: len(part.form))
    return [m if m is longest else m._replace(pos=m.pos and "X", tag="", feats="") for m in parts]

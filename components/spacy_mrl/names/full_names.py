"""`span._.full_name`: one name for each person, place and organisation of a Doc."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from .base_forms import get_base_form, has_base_form
from .linking import Linker
from .mentions import read_mention

_WATCHED: Any = ["ORTH", "ENT_IOB", "ENT_TYPE", "ENT_ID", "LEMMA", "POS", "MORPH", "HEAD", "DEP"]
_SHORT = 1000
"""Tokens. Up to so many, the Doc is looked over for edits at every call."""

Place = tuple[int, int, int]


@dataclass
class _Linked:
    """Comparing a long Doc at every call would take quadratic time. It is compared once in each
    pass over its entities, which is when one is asked for that was asked for a while ago.
    """

    state: bytes
    linker: Linker
    names: dict[Place, str]
    asked: set[Place] = field(default_factory=set)
    last: Place | None = None
    n_repeats: int = 0

    def is_in_pass(self, place: Place) -> bool:
        self.n_repeats = self.n_repeats + 1 if place == self.last else 0
        is_new = place not in self.asked or (0 < self.n_repeats < 3 and len(self.asked) > 1)
        self.asked.add(place)
        self.last = place
        return is_new and place in self.names


_LINKED: WeakKeyDictionary[Doc, _Linked] = WeakKeyDictionary()


class Named(NamedTuple):
    """An entity at its exact letters. Its names are "" in Serbian that has no tags."""

    start: int
    end: int
    base_form: str
    full_name: str
    confidence: float | None


def describe_entities(doc: Doc, linker: Linker | None = None) -> list[Named]:
    spans, named = doc.ents, []
    mentions = list(map(read_mention, spans))
    referents = (linker or Linker(doc.lang_)).link(mentions)
    for span, own, referent in zip(spans, mentions, referents, strict=True):
        names = (own.base_form, referent.fullest.base_form) if has_base_form(span) else ("", "")
        named.append(Named(own.start, own.end, *names, own.confidence))
    return named


def get_full_name(span: Span) -> str:
    if not span.label or not len(span) or not has_base_form(span):
        return get_base_form(span)
    doc, place = span.doc, _place(span)
    linked = _LINKED.get(doc)
    if not (linked and len(doc) > _SHORT and linked.is_in_pass(place)):
        state = doc.to_array(_WATCHED).tobytes()
        if not linked or linked.state != state:
            named = describe_entities(doc, linker := Linker(doc.lang_))
            names = {_place(e): own.full_name for e, own in zip(doc.ents, named, strict=True)}
            _LINKED[doc] = linked = _Linked(state, linker, names)
        linked.asked, linked.last, linked.n_repeats = {place}, place, 0
    if place in linked.names:
        return linked.names[place]
    referent = linked.linker.find([mention := read_mention(span)])
    return (referent.fullest if referent else mention).base_form


def _place(span: Span) -> Place:
    return span.start_char, span.end_char, span.label

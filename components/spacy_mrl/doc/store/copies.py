"""Carry our records into the copies of a Doc that spaCy makes without its `user_data`.

A default DocBin keeps the `attrs` of a span group, and `Span.as_doc` keeps the function that finds
noun chunks.
"""

from typing import Any

import numpy
from spacy.tokens import Doc, SpanGroup

from ..noun_chunks import noun_chunks
from .layer import ATTRIBUTES, ENT_TYPE, IDX, ORTH, Layer
from .storage import MORPHEMES, find_records

GROUP = MORPHEMES
"""An empty group in `doc.spans`. A Doc that has it and no morphemes has lost them."""
CARRIER = "mrl_records"
"""A group with records in its `attrs`, until they arrive. Without them, it tells of a loss."""


class Origin:
    """Stands in for a Doc's `noun_chunks_iterator`, and so leads from a part to the whole."""

    def __init__(self, doc: Any) -> None:
        own = doc.noun_chunks_iterator
        self.find_chunks: Any = getattr(own, "find_chunks", own) or noun_chunks
        self.user_data = doc.user_data

    def __call__(self, tokens: Any) -> Any:
        return self.find_chunks(tokens)


def mark_analysed(doc: Any) -> None:
    if GROUP not in doc.spans:
        doc.spans.data[GROUP] = SpanGroup(doc, name=GROUP)
    doc.noun_chunks_iterator = Origin(doc)


def pack_records(doc: Any) -> None:
    attrs = {"records": list(find_records(doc.user_data).items())}
    doc.spans.data[CARRIER] = SpanGroup(doc, name=CARRIER, attrs=attrs)


def unpack_records(groups: Any) -> None:
    if CARRIER in groups and (records := groups[CARRIER].attrs.get("records")):
        user_data = groups.pop(CARRIER).doc.user_data
        for key, record in records:
            user_data.setdefault(tuple(key), record)


def adopt_part(doc: Any) -> None:
    """If `Span.as_doc` has just made this Doc, give it what was left behind."""
    origin = doc.noun_chunks_iterator
    is_part = type(origin) is Origin and origin.user_data is not doc.user_data
    if is_part and GROUP not in doc.spans and len(doc):
        if not find_records(doc.user_data, MORPHEMES):
            _take_records(doc, origin.user_data)
            pack_records(doc)  # for a copy that is being made, and has looked at `user_data`
        mark_analysed(doc)


def _take_records(part: Any, user_data: Any) -> None:
    if (place := _find_part(part, user_data)) is None:
        return
    own_key, i = place
    whole, length = user_data[own_key], len(part.text)
    offset = own_key[2] + int(whole.view[i, IDX])
    records = {key: own for key, own in find_records(user_data).items() if key[2] is not None}
    one_of_each = {key[1]: key for key in records}.values()  # which `load_any` asks for
    taken = {
        key: record
        for key, record in records.items()
        if key[1] != MORPHEMES and (0 <= key[2] - offset < length or key in one_of_each)
    }
    # A token to spare on each side shows where the whole was cut.
    taken[own_key] = whole.to_record(slice(max(i - 1, 0), i + len(part) + 1))
    for (kind, name, start, end), record in taken.items():
        part.user_data[kind, name, start - offset, end and end - offset] = record


def _find_part(part: Doc, user_data: Any) -> tuple[Any, int] | None:
    """Its layer's key and its first token, unless it is in several places, analysed apart."""
    now = part.to_array(ATTRIBUTES)
    matches = []
    for key, whole in find_records(user_data, MORPHEMES).items():
        if key[3] is None:  # format 1
            continue
        if not isinstance(whole, Layer):
            whole = user_data[key] = Layer.from_record(whole)
        for i in numpy.flatnonzero(whole.view[:, ORTH] == now[0, ORTH]).tolist():
            view = whole.view[i : i + len(now)]
            if (
                view[:, ORTH].tolist() == now[:, ORTH].tolist()
                and (view[:, IDX] == now[:, IDX] + view[0, IDX]).all()
            ):
                likeness = (view[:, ENT_TYPE:] == now[:, ENT_TYPE:]).all(axis=0).sum()
                matches.append((likeness, _describe(whole, slice(i, i + len(now))), (key, i)))
    best = max(matches, key=lambda match: match[0], default=None)
    if best and all(match[0] < best[0] or match[1] == best[1] for match in matches):
        return best[2]
    return None


def _describe(layer: Layer, tokens: slice) -> list[Any]:
    """The analysis of these tokens, wherever they are in their sentence."""
    morphemes = [morpheme for analysis in layer.analyses[tokens] for morpheme in analysis]
    places = {morpheme.id: i for i, morpheme in enumerate(morphemes)}
    return [m._replace(id=None, head=places.get(m.head)) for m in morphemes]

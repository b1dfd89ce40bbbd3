"""Carry our records through the ways in which spaCy saves and copies a Doc without `user_data`.

A default DocBin keeps the `attrs` of a span group, and `Span.as_doc` keeps the function that finds
noun chunks. spaCy has no call for when a Doc is saved or rebuilt, so two methods are wrapped.
"""

from collections.abc import Iterator
from functools import wraps
from typing import Any

import numpy
from spacy.errors import Errors
from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.tokens._dict_proxies import SpanGroups

from . import storage
from .layer import ATTRIBUTES, ENT_TYPE, IDX, ORTH, Layer

GROUP = "mrl_morphemes"
"""An empty group in `doc.spans`. A Doc that has it and no morphemes has lost them."""

_add_to_docbin, _set_group = DocBin.add, SpanGroups.__setitem__


class Origin:
    """Stands in for a Doc's `noun_chunks_iterator`, and so leads from a part to the whole."""

    def __init__(self, doc: Any) -> None:
        own = doc.noun_chunks_iterator
        self.noun_chunks_iterator: Any = getattr(own, "noun_chunks_iterator", own)
        self.user_data = doc.user_data

    def __call__(self, tokens: Any) -> Any:
        if self.noun_chunks_iterator is None:
            raise NotImplementedError(Errors.E894.format(lang=tokens.vocab.lang))
        return self.noun_chunks_iterator(tokens)


def mark_analysed(doc: Any) -> None:
    if GROUP not in doc.spans:
        _set_group(doc.spans, GROUP, SpanGroup(doc, name=GROUP))
    doc.noun_chunks_iterator = Origin(doc)


def recover_records(doc: Any) -> None:
    """Put back into `user_data` what a DocBin has carried, or `Span.as_doc` has left behind."""
    origin = doc.noun_chunks_iterator
    if GROUP in doc.spans:
        if doc.spans[GROUP].attrs:  # it was loaded before we were imported
            doc.spans[GROUP] = doc.spans[GROUP]
    elif isinstance(origin, Origin) and origin.user_data is not doc.user_data and len(doc):
        if not storage.find_records(doc.user_data, storage.MORPHEMES):
            doc.user_data.update(_take_part(doc, origin.user_data))
        mark_analysed(doc)


def _take_part(doc: Doc, user_data: Any) -> Iterator[tuple[Any, Any]]:
    """Nothing, if the Doc's tokens are in several places of the whole that are analysed apart."""
    now = doc.to_array(ATTRIBUTES)
    matches = []
    for key, record in storage.find_records(user_data, storage.MORPHEMES).items():
        whole = record if isinstance(record, Layer) else Layer.from_record(record)
        for i in numpy.flatnonzero(whole.view[:, ORTH] == now[0, ORTH]).tolist():
            view = whole.view[i : i + len(now)]
            if (
                view[:, ORTH].tolist() == now[:, ORTH].tolist()
                and (view[:, IDX] == now[:, IDX] + view[0, IDX]).all()
            ):
                likeness = (view[:, ENT_TYPE:] == now[:, ENT_TYPE:]).all(axis=0).sum()
                start = key[2] + int(view[0, IDX])
                matches.append((likeness, start, _describe(whole, range(i, i + len(now)))))
    best = max(matches, key=lambda match: match[0], default=None)
    if best and all(match[0] < best[0] or match[2] == best[2] for match in matches):
        for (_, name, start, end), record in storage.find_records(user_data).items():
            if start is not None:
                key = "._.", name, start - best[1], None if end is None else end - best[1]
                yield key, record.to_record() if isinstance(record, Layer) else record


def _describe(layer: Layer, tokens: range) -> list[Any]:
    """The analysis of these tokens, wherever they are in their sentence."""
    morphemes = [morpheme for i in tokens for morpheme in layer.analyses[i]]
    places = {morpheme.id: i for i, morpheme in enumerate(morphemes)}
    inner = [layer.inner_tags.get(i) for i in tokens]
    return [inner, *(m._replace(id=None, head=places.get(m.head)) for m in morphemes)]


@wraps(_add_to_docbin)
def _add_with_records(self: DocBin, doc: Doc) -> None:
    recover_records(doc)
    if self.store_user_data or not (records := storage.find_records(doc.user_data)):
        return _add_to_docbin(self, doc)
    own, attrs = doc.spans.get(GROUP), {"records": list(records.items())}
    _set_group(doc.spans, GROUP, SpanGroup(doc, name=GROUP, attrs=attrs))
    try:
        _add_to_docbin(self, doc)
    finally:
        if own is None:
            del doc.spans[GROUP]
        else:
            _set_group(doc.spans, GROUP, own)


@wraps(_set_group)
def _set_and_recover(self: SpanGroups, key: str, value: Any) -> None:
    """Whatever loads, copies or joins Docs sets their groups."""
    _set_group(self, key, value)
    if key == GROUP:
        doc: Any = self[key].doc
        records = self[key].attrs.pop("records", ())
        doc.user_data.update((tuple(place), record) for place, record in records)
        if records and not storage.find_records(doc.user_data, storage.MORPHEMES):
            del self[key]
        else:
            doc.noun_chunks_iterator = Origin(doc)


DocBin.add = _add_with_records  # type: ignore[method-assign]
SpanGroups.__setitem__ = _set_and_recover  # type: ignore[method-assign]

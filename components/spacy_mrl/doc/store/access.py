"""The one way to a Doc's morphemes. It brings them into step with the tokens first."""

from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import numpy
from spacy.tokens import Doc, Span, Token

from ...errors import MrlError
from . import storage
from .copies import CARRIER, GROUP, adopt_part, mark_analysed, unpack_records
from .edits import follow_edits
from .layer import ARC, ATTRIBUTES, PLACE, SENT_START, TAGS, Layer, read_row, read_rows
from .retokenising import INNER_TAGS, realign

_SHORT = 64
"""Up to so many tokens, all are compared with the view sooner than a few can be picked out."""
_LAYERS: WeakKeyDictionary[Doc, Layer | None] = WeakKeyDictionary()


class LostMorphemesError(MrlError):
    """The Doc is a copy that was made without them."""


def find_layer(tokens: Doc | Span | Token) -> Layer | None:
    """It is in step for these tokens, at a cost that doesn't grow with the rest of the Doc."""
    doc: Any = tokens.doc
    try:
        layer = _LAYERS[doc]
    except KeyError:
        layer = _read_records(doc) if len(doc) else None
    if layer is None:
        return None
    doc.user_data[layer.key] = layer  # users empty it, to be rid of a transformer's output
    if not isinstance(tokens, Doc) and _SHORT < len(doc) == len(layer.view):
        own = (tokens.i, tokens.i + 1) if isinstance(tokens, Token) else (tokens.start, tokens.end)
        if own[0] == own[1] or _follow_nearby(doc, layer, *own):
            return layer
    now = doc.to_array(ATTRIBUTES)
    if now.tobytes() == layer.view.tobytes():
        return layer
    if now[:, PLACE].tobytes() != layer.view[:, PLACE].tobytes():
        return attach_layer(doc, realign(doc, [(0, layer)]))
    follow_edits(doc, layer, now)
    return layer


def find_layer_if_kept(tokens: Doc | Span | Token) -> Layer | None:
    with suppress(LostMorphemesError):
        return find_layer(tokens)
    return None


def has_lost_morphemes(doc: Doc) -> bool:
    if GROUP not in doc.spans or _LAYERS.get(doc):
        return False
    return not storage.find_records(doc.user_data, storage.MORPHEMES)


def open_layer(tokens: Doc | Span | Token) -> Layer:
    """To write to."""
    doc: Any = tokens.doc
    return find_layer_if_kept(tokens) or attach_layer(doc, Layer(doc.to_array(ATTRIBUTES)))


def attach_layer(doc: Doc, layer: Layer) -> Layer:
    """In the place of any morphemes that the Doc has."""
    user_data: Any = doc.user_data
    for name in (storage.MORPHEMES, INNER_TAGS) if user_data else ():
        for key in storage.find_records(user_data, name):
            del user_data[key]
    user_data[layer.key] = _LAYERS[doc] = layer
    doc.spans.data.pop(CARRIER, None)
    mark_analysed(doc)
    return layer


def _read_records(doc: Doc) -> Layer | None:
    adopt_part(doc)
    unpack_records(doc.spans)  # it may have been loaded before we were imported
    if has_lost_morphemes(doc) or (GROUP in doc.spans and CARRIER in doc.spans):
        raise LostMorphemesError(
            "This Doc has lost its morphemes, which `Doc.from_json` and copies without `user_data` "
            "don't keep. Save it in a DocBin, cut it with `as_doc(copy_user_data=True)`, or "
            f'analyse it again. To go on without them, `del doc.spans["{GROUP}"]`.'
        )
    if not (records := storage.find_records(doc.user_data, storage.MORPHEMES)):
        doc.spans.data.pop(CARRIER, None)
        _LAYERS[doc] = None
        return None
    layers = [(key[2], Layer.from_record(records[key])) for key in records if key[3] is not None]
    if len(records) == len(layers) == 1 and layers[0][0] == 0:
        return attach_layer(doc, layers[0][1])
    return attach_layer(doc, realign(doc, layers))


def _follow_nearby(doc: Doc, layer: Layer, start: int, end: int) -> bool:
    """False if the whole Doc must be looked over: its tokens, sentences or entities have changed.

    The morphemes of a token depend on the next token's entity, and on where its sentence is.
    """
    last = min(end, len(doc) - 1)
    rows = [read_row(doc[i]) for i in range(start, last + 1)]
    if rows[-1][SENT_START]:  # `sent` is quick, and works, only where boundaries are set
        for i in {start, end - 1}:
            if ((sentence := doc[i].sent).start, sentence.end) != layer.find_sentence(i):
                return False
    if rows == layer.view[start : last + 1].tolist():
        return True
    now = numpy.array(rows, dtype=numpy.uint64)
    if (now != layer.view[start : last + 1])[:, ARC].any():
        start, end = layer.find_sentence(start)[0], layer.find_sentence(last)[1]
        now = read_rows(doc[start:end])
    if (now != layer.view[start : start + len(now)])[:, : TAGS.start].any():
        return False
    follow_edits(doc, layer, now, start)
    return True

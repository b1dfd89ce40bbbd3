"""spaCy has no call for when a Doc is copied, saved or loaded, so we wrap the methods that it uses.

Span groups alone won't do: `Doc.from_docs` drops their `attrs`, and `Span.as_doc` drops the groups.
A Doc that has none of our records passes through as before.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.tokens._dict_proxies import SpanGroups

from .access import find_layer_if_kept, has_lost_morphemes
from .copies import CARRIER, GROUP, Origin, adopt_part, pack_records, unpack_records
from .storage import find_records


def _add_doc(add: Callable[[DocBin, Doc], None], docbin: DocBin, doc: Doc) -> None:
    adopt_part(doc)
    # Reading also rids a part of the rest of the whole, which would be saved with each part.
    is_lost = GROUP in doc.spans and find_layer_if_kept(doc) is None
    if is_lost or docbin.store_user_data or not find_records(doc.user_data):
        return add(docbin, doc)
    pack_records(doc)
    try:
        add(docbin, doc)
    finally:
        del doc.spans[CARRIER]


def _set_group(set_item: Callable[..., None], groups: Any, key: str, group: Any) -> None:
    """Whatever loads, copies or joins Docs sets their groups."""
    set_item(groups, key, group)
    if key == CARRIER:
        unpack_records(groups)
    elif key == GROUP:
        groups.doc_ref().noun_chunks_iterator = Origin(groups.doc_ref())


def _list_groups(method: Callable[[Any], Any], groups: Any) -> Any:
    """Whatever saves, copies or joins Docs first counts or lists their groups."""
    if (doc := groups.doc_ref()) is not None:
        adopt_part(doc)
        if has_lost_morphemes(doc):
            pack_records(doc)  # so that the loss still shows when it is joined to other Docs
    return method(groups)


def _wrap(owner: type, name: str, wrapper: Callable[..., Any]) -> None:
    method = getattr(owner, name)
    setattr(owner, name, wraps(method)(lambda *args, **named: wrapper(method, *args, **named)))


_wrap(DocBin, "add", _add_doc)
_wrap(SpanGroups, "__setitem__", _set_group)
_wrap(SpanGroups, "__len__", _list_groups)
_wrap(SpanGroups, "__iter__", _list_groups)

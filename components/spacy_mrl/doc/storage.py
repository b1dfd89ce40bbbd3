"""Versioned records in `Doc.user_data`.

Records hold primitives only, so they pass through DocBin and between processes. Their keys have
the shape of spaCy's own extension keys, which `Doc.from_docs` and `Span.as_doc` shift for us.
"""

from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import check_format

FORMAT_VERSION = 1


def store(owner: Doc | Span | Token, name: str, payload: Any) -> None:
    owner.doc.user_data[_key(owner, name)] = (FORMAT_VERSION, owner.text, payload)


def load(owner: Doc | Span | Token, name: str) -> Any:
    """The stored payload, or None if there is none or it was made for another text."""
    record = owner.doc.user_data.get(_key(owner, name))
    if record is None:
        return None
    if record[0] != FORMAT_VERSION:
        check_format("This Doc", record[0], FORMAT_VERSION)
    _, text, payload = record
    return payload if text == owner.text else None


def discard(owner: Doc | Span | Token, name: str) -> None:
    owner.doc.user_data.pop(_key(owner, name), None)


def _key(owner: Doc | Span | Token, name: str) -> Any:
    if isinstance(owner, Token):
        return ("._.", name, owner.idx, None)
    if isinstance(owner, Span):
        return ("._.", name, owner.start_char, owner.end_char)
    return ("._.", name, None, None)

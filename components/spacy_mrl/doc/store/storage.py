"""Versioned records in `Doc.user_data`.

Records hold primitives only, so they pass through DocBin and between processes. Their keys have
the shape of spaCy's own extension keys, which `Doc.from_docs` and `Span.as_doc` shift for us.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ...errors import check_format

FORMAT_VERSION = 2
"""Format 1 had a record of morphemes for each token, where 2 has one for the Doc."""
MORPHEMES = "mrl_morphemes"


class Record(NamedTuple):
    start: int
    text: str
    payload: Any


def store(owner: Doc | Span | Token, name: str, payload: Any) -> None:
    owner.doc.user_data[_key(owner, name)] = (FORMAT_VERSION, owner.text, payload)


def load(owner: Doc | Span | Token, name: str) -> Any:
    """The stored payload, or None if there is none or it was made for another text."""
    record = owner.doc.user_data.get(_key(owner, name))
    return record and _open(record, owner.text)


def store_at(doc: Any, name: str, start: int, text: str, payload: Any) -> None:
    """For some letters of the Doc, which need not be whole tokens."""
    doc.user_data["._.", name, start, start + len(text)] = (FORMAT_VERSION, text, payload)


def load_at(doc: Any, name: str, start: int, text: str) -> Any:
    record = doc.user_data.get(("._.", name, start, start + len(text)))
    return record and _open(record, text)


def load_from_start(token: Token, name: str) -> Any:
    """The same, also if the token that started here has been merged or split since."""
    _, text, payload = token.doc.user_data.get(_key(token, name), (None, "", None))
    is_related = text.startswith(token.text) or token.text.startswith(text)
    return load(token, name) or (payload if is_related else None)


def load_any(doc: Doc, name: str) -> Any:
    """What was stored for any token, even one that has been cut off the Doc."""
    return next((record[2] for record in find_records(doc.user_data, name).values()), None)


def find_records(user_data: Any, prefix: str = "mrl_") -> dict[Any, Any]:
    """Those whose names open so, by their keys."""
    return {
        key: record
        for key, record in user_data.items()
        if type(key) is tuple and len(key) == 4 and str(key[1]).startswith(prefix)
    }


def token_records(doc: Doc, name: str) -> Iterator[Record]:
    """What was stored for this Doc's text, whatever its tokens have become."""
    return _list_records(doc, name, for_tokens=True)


def placed_records(doc: Doc, name: str) -> Iterator[Record]:
    """The same for what `store_at` stored."""
    return _list_records(doc, name, for_tokens=False)


def _list_records(doc: Doc, name: str, *, for_tokens: bool) -> Iterator[Record]:
    records = find_records(doc.user_data, name)
    whole = doc.text if records else ""
    for (_, _, start, end), record in records.items():
        if (end is None) == for_tokens:
            version, text, payload = record
            check_format("This Doc", version, FORMAT_VERSION)
            if start >= 0 and whole.startswith(text, start):
                yield Record(start, text, payload)


def _open(record: Any, expected: str) -> Any:
    version, text, payload = record
    check_format("This Doc", version, FORMAT_VERSION)
    return payload if text == expected else None


def _key(owner: Doc | Span | Token, name: str) -> Any:
    if isinstance(owner, Token):
        return ("._.", name, owner.idx, None)
    if isinstance(owner, Span):
        return ("._.", name, owner.start_char, owner.end_char)
    return ("._.", name, None, None)

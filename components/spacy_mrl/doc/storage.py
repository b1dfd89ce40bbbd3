"""Versioned records in `Doc.user_data`.

Records hold primitives only, so they pass through DocBin and between processes. Their keys have
the shape of spaCy's own extension keys, which `Doc.from_docs` and `Span.as_doc` shift for us.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import check_format

FORMAT_VERSION = 1
MORPHEMES = "mrl_morphemes"
INNER_TAGS = "mrl_inner_tags"


class TokenRecord(NamedTuple):
    start: int
    text: str
    payload: Any


def store(owner: Doc | Span | Token, name: str, payload: Any) -> None:
    owner.doc.user_data[_key(owner, name)] = (FORMAT_VERSION, owner.text, payload)


def load(owner: Doc | Span | Token, name: str) -> Any:
    """The stored payload, or None if there is none or it was made for another text."""
    record = owner.doc.user_data.get(_key(owner, name))
    return None if record is None else _open(record, owner.text)


def store_each(doc: Doc, name: str, records: Iterable[tuple[int, str, Any]]) -> None:
    """For many tokens, each given by its start and its text."""
    user_data: Any = doc.user_data
    for start, text, payload in records:
        user_data["._.", name, start, None] = (FORMAT_VERSION, text, payload)


def load_each(doc: Doc, name: str, starts: Iterable[int], texts: Iterable[str]) -> list[Any]:
    user_data: Any = doc.user_data
    return [
        (record := user_data.get(("._.", name, start, None))) and _open(record, text)
        for start, text in zip(starts, texts, strict=True)
    ]


def load_from_start(token: Token, name: str) -> Any:
    """The same, also if the token that started here has been merged or split since."""
    _, text, payload = token.doc.user_data.get(_key(token, name), (None, "", None))
    is_related = text.startswith(token.text) or token.text.startswith(text)
    return load(token, name) or (payload if is_related else None)


def token_records(doc: Doc, name: str) -> Iterator[TokenRecord]:
    """What was stored for this Doc's text, whatever its tokens have become."""
    whole = doc.text
    for key, record in doc.user_data.items():
        if isinstance(key, tuple) and key[:2] == ("._.", name):
            version, text, payload = record
            check_format("This Doc", version, FORMAT_VERSION)
            if key[2] >= 0 and whole.startswith(text, key[2]):
                yield TokenRecord(key[2], text, payload)


def discard_at(doc: Doc, name: str, start: int) -> None:
    key: Any = ("._.", name, start, None)
    doc.user_data.pop(key, None)


def discard(owner: Doc | Span | Token, name: str) -> None:
    owner.doc.user_data.pop(_key(owner, name), None)


def _open(record: Any, text: str) -> Any:
    version, stored_text, payload = record
    if version != FORMAT_VERSION:
        check_format("This Doc", version, FORMAT_VERSION)
    return payload if stored_text == text else None


def _key(owner: Doc | Span | Token, name: str) -> Any:
    if isinstance(owner, Token):
        return ("._.", name, owner.idx, None)
    if isinstance(owner, Span):
        return ("._.", name, owner.start_char, owner.end_char)
    return ("._.", name, None, None)

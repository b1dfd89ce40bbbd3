"""Where a saved Doc came from, as a DocBin and the comments of CoNLL-U record it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypedDict

from spacy.tokens import Doc

from ...doc.labelling import Label
from ...doc.words import word_tokens
from ...errors import check_format
from ..conllu.fields import get_extras, get_token_misc, misc_value
from ..conllu.reader import sentence_comment
from .languages import get_language, note_language

_FORMAT_VERSION = 1
_USER_DATA_KEY = "mrl_origin"
_PART_COMMENT = "part_offset"


class Origin(TypedDict, total=False):
    id: Any
    offset: int
    """Of a part of a document, in its text."""
    meta: Any
    """The record's keys or columns, but for its text."""


class Labelled(NamedTuple):
    """A record of an annotated corpus: a text with its labels, or a whole Doc."""

    line: int
    text: str
    labels: list[Label]
    origin: Origin
    doc: Doc | None = None


def store_origin(doc: Doc, origin: Origin) -> None:
    note_language(doc, get_language(doc))
    if origin:
        doc.user_data[_USER_DATA_KEY] = json.dumps({"format": _FORMAT_VERSION, **origin})


def take_origin(doc: Doc) -> Origin:
    origin = json.loads(doc.user_data.pop(_USER_DATA_KEY, "{}"))
    check_format("This Doc", origin.pop("format", 1), _FORMAT_VERSION)
    return origin


def origin_comments(doc: Doc, origin: Origin) -> dict[str, object]:
    """A sentence that was read from CoNLL-U has said all this itself, if anything."""
    extras = [get_extras(token) for token in doc[:2]]
    if "id" not in origin or any(own.comments or own.words for own in extras):
        return {}
    if origin.get("offset"):
        return {_PART_COMMENT: origin["offset"]}
    return {"newdoc id": origin["id"]} | ({"lang": lang} if (lang := get_language(doc)) else {})


def trace_sentences(sentences: Iterable[Doc]) -> Iterator[tuple[Doc, Origin]]:
    """Give each sentence of CoNLL-U its document's name and language, and its place there."""
    name, lang, offset = None, "", 0
    for doc in sentences:
        comments = get_extras(word_tokens(doc)[0]).comments
        if any(line.lstrip("# ").startswith("newdoc") for line in comments):
            name, offset = sentence_comment(doc, "newdoc id"), 0
            lang = sentence_comment(doc, "lang") or ""
        if (given := sentence_comment(doc, _PART_COMMENT) or "").isdecimal():
            offset = int(given)
        note_language(doc, lang)
        yield doc, {} if name is None else {"id": name, "offset": offset}
        offset += len(doc.text) + _is_followed_by_space(doc)


def join_sentences(sentences: Iterable[tuple[Doc, Origin]]) -> Iterator[tuple[Doc, Origin]]:
    """Those of CoNLL-U as the Docs that were written, since a base form draws on its whole Doc."""
    held: list[Doc] = []
    first: Origin = {}
    for doc, origin in sentences:
        is_from_conllu = any(get_extras(token).words for token in doc[:2])
        goes_on = is_from_conllu and origin.get("offset") and origin["id"] == first.get("id")
        if held and (not goes_on or sentence_comment(doc, _PART_COMMENT)):
            yield _join(held), first
            held = []
        first = first if held else origin
        held.append(doc)
    if held:
        yield _join(held), first


def _join(sentences: list[Doc]) -> Doc:
    if len(sentences) == 1:
        return sentences[0]
    for doc in filter(_is_followed_by_space, sentences):
        spaces: Any = doc.to_array("SPACY")
        spaces[-1] = True
        doc.from_array(["SPACY"], spaces)
    return Doc.from_docs(sentences, ensure_whitespace=False)


def _is_followed_by_space(doc: Doc) -> bool:
    """The reader leaves out the single space that CoNLL-U implies after a sentence."""
    misc = get_token_misc(word_tokens(doc)[-1])
    return misc_value(misc, "SpacesAfter") is None and misc_value(misc, "SpaceAfter") != "No"

"""The parts of CoNLL-U that its reader and writer share."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Token

from ...characters import BLANK
from ...doc.entity_layers import get_inner_tags
from ...doc.store import storage
from ...doc.token_morphemes import get_morphemes

ENTITY_KEY = "biose"
INNER_ENTITY_KEY = "biose_inner"
LISTED_NAME_KEY = "ListedName"
"""On the first token of an entity that a ruler found: its phrase, which is its base form."""
ORIGINAL_KEY = "OriginalForm"
"""A token's own characters, where FORM differs: in NFC, white space, or the marks beside it."""

_RECORD = "mrl_conllu"
_ARCS_RECORD = "mrl_conllu_arcs"
_TAGS_RECORD = "mrl_conllu_tags"
_SPACES = re.compile(r"[\s\0]{2,}|[\0\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_UNSAFE_IN_VALUE = re.compile(r"[|\\]|[^\S ]|^ | (?!\S)")
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_UNESCAPES = {escape: char for char, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strn]|\\u[0-9A-Fa-f]{4}|\\U00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4}")


class Row(NamedTuple):
    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"


class Extras(NamedTuple):
    """What a file says about a token beyond its morphemes, kept so that it can be written back."""

    comments: tuple[str, ...] = ()
    range_feats: str = "_"
    range_misc: str = "_"
    words: tuple[tuple[str, str, str], ...] = ()
    """The form, DEPS and MISC of each word."""
    empty_nodes: tuple[tuple[str, ...], ...] = ()


def get_extras(token: Token) -> Extras:
    if extras := storage.load(token, _RECORD):
        return Extras(*extras)
    return Extras(comments=Extras(*storage.load_from_start(token, _RECORD) or ()).comments)


def get_token_misc(token: Token) -> str:
    """The MISC of a token's range line, or else of its only word, as it was read."""
    extras = get_extras(token)
    return extras.words[0][2] if len(extras.words) == 1 else extras.range_misc


def set_extras(token: Token, extras: Extras) -> None:
    storage.store(token, _RECORD, tuple(extras))


def remember_arcs(token: Token) -> None:
    """Note the arcs that a file's enhanced dependencies go with."""
    storage.store(token, _ARCS_RECORD, _arcs(token))


def has_same_arcs(token: Token) -> bool:
    return storage.load(token, _ARCS_RECORD) in (None, _arcs(token))


def _arcs(token: Token) -> str:
    return " ".join(f"{morpheme.head}:{morpheme.dep}" for morpheme in get_morphemes(token))


def remember_entity_tags(token: Token) -> None:
    """Note the tags that a file gave in a notation other than ours."""
    outer = [morpheme.ent_tag for morpheme in get_morphemes(token)]
    storage.store(token, _TAGS_RECORD, join_tags(outer, get_inner_tags(token)))


def get_tags_as_read(token: Token) -> str | None:
    return storage.load(token, _TAGS_RECORD)


def join_tags(outer: Sequence[str], inner: Sequence[Sequence[str]]) -> str:
    return " ".join(",".join([tag, *own]) for tag, own in zip(outer, inner, strict=True))


def standard_text(text: str) -> str:
    """In NFC, with single spaces for white space and none at the ends."""
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip())


def is_form_of(original: str, form: str) -> bool:
    """Whether a FORM is what the writer makes of a token, which it is not once it is edited."""
    own, written = (standard_text(BLANK.sub("", text)) for text in (original, form))
    return written in (own, own or "_")


def misc_value(misc: str, key: str) -> str | None:
    for item in misc.split("|"):
        if item.startswith(f"{key}="):
            return item[len(key) + 1 :]
    return None


def update_misc(misc: str, values: dict[str, str | None]) -> str:
    """Set keys of a MISC column, or remove those given as None. The rest keeps its order."""
    pending = dict(values)
    items = []
    for item in [] if misc == "_" else misc.split("|"):
        key = item.partition("=")[0]
        if key not in values:
            items.append(item)
        elif (value := pending.pop(key, None)) is not None:
            items.append(f"{key}={value}")
    items += [f"{key}={value}" for key, value in pending.items() if value is not None]
    return "|".join(items) or "_"


def escape_spaces(spaces: str) -> str:
    """White space, the invisible marks that stand between words, and an original form."""
    return "".join(_ESCAPES.get(char) or _code_point(ord(char)) for char in spaces)


def escape_value(value: str) -> str:
    """A label, or any other text, for MISC. `unescape_spaces` restores it."""
    return _UNSAFE_IN_VALUE.sub(lambda found: escape_spaces(found[0]), value)


def join_inner_tags(tags: Sequence[str]) -> str:
    return ",".join(escape_value(tag).replace(",", escape_spaces(",")) for tag in tags)


def _code_point(number: int) -> str:
    return f"\\u{number:04X}" if number <= 0xFFFF else f"\\U{number:08X}"


def unescape_spaces(escaped: str) -> str:
    return _ESCAPE.sub(
        lambda found: _UNESCAPES.get(found[0]) or chr(int(found[0][2:], 16)), escaped
    )


def comment_value(comment: str, key: str) -> str | None:
    """The value of a `# key = value` line, or None if the line has another key."""
    name, equals, value = comment.removeprefix("#").partition("=")
    return value.strip() if equals and name.strip() == key else None

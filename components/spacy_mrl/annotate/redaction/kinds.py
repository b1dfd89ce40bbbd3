"""What can be hidden, and one such thing in a text."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from ...errors import MrlError
from ...names.mentions import PERSON, PLACE, Mention, name_kind

EMAIL, HANDLE, PHONE, ID_NUMBER = "EMAIL", "HANDLE", "PHONE", "ID"
LINK = "URL"
"""A link or a hashtag is hidden if it spells something that is."""
CONTACTS = frozenset([EMAIL, HANDLE, PHONE, ID_NUMBER, LINK])
DEFAULT_KINDS = (PERSON, PLACE, EMAIL, HANDLE, PHONE, ID_NUMBER)


class Detail(NamedTuple):
    start: int
    end: int
    kind: str
    confidence: float
    key: str = ""
    """For what is no name: the same however it is written."""
    mention: Mention | None = None


def choose_kinds(labels: str | Iterable[str] | None, known: Container[str]) -> frozenset[str]:
    """`known` has a pipeline's own labels. Any other is refused, since it would hide nothing."""
    if labels is None:
        return frozenset(DEFAULT_KINDS)
    given = labels.split(",") if isinstance(labels, str) else labels
    kinds = frozenset(_read_label(label.strip(), known) for label in given if label.strip())
    if not kinds:
        raise MrlError(f"Expected labels to hide, such as {', '.join(DEFAULT_KINDS)}, got none.")
    return kinds


def _read_label(label: str, known: Container[str]) -> str:
    if (kind := name_kind(label.upper())) in (*DEFAULT_KINDS, LINK):
        return kind
    if own := next((own for own in (label.upper(), label) if own in known), None):
        return own
    raise MrlError(
        f"Unknown label {label!r}: expected {', '.join(DEFAULT_KINDS)}, {LINK}, or one of the "
        f"pipeline's entity labels."
    )

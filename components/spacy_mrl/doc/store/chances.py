"""How sure a component was of its entities. It is kept by their letters, whatever the tokens."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from . import storage

MENTIONS = "mrl_confidence"
NEAR_MISSES = "mrl_near_misses"
"""Words with the labels that they didn't get, but might have."""
_DIGITS = 6


class Chance(NamedTuple):
    start: int
    end: int
    label: str
    probability: float


def note_chances(doc: Doc, text: str, name: str, chances: Iterable[Chance]) -> None:
    """`text` is the Doc's, and `name` is MENTIONS or NEAR_MISSES."""
    for start, end, label, probability in chances:
        written = text[start:end]
        others = [
            row for row in storage.load_at(doc, name, start, written) or () if row[0] != label
        ]
        storage.store_at(doc, name, start, written, (*others, (label, round(probability, _DIGITS))))


def find_confidence(
    doc: Doc, label: str, letters: tuple[int, str], tokens: tuple[int, str]
) -> float | None:
    """By the start and text of an entity or, as a tagger of tokens has it, of its whole tokens."""
    rows = (row for own in (letters, tokens) for row in storage.load_at(doc, MENTIONS, *own) or ())
    return next((probability for own, probability in rows if own == label), None)


def list_near_misses(doc: Doc) -> Iterator[Chance]:
    for start, written, rows in storage.placed_records(doc, NEAR_MISSES):
        yield from (Chance(start, start + len(written), *row) for row in rows)

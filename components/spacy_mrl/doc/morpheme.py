"""Morphemes, and how a token holds them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..errors import MrlError
from . import storage
from .offsets import Folded, align_forms

_RECORD = "mrl_morphemes"


class Morpheme(NamedTuple):
    """One syntactic word of a token. Values follow CoNLL-U, with "" for one that isn't set."""

    form: str
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    feats: str = ""
    head: int | None = None
    """The `id` of the head, 0 for the root, or None if there is no parse."""
    dep: str = ""
    start_char: int = 0
    end_char: int = 0
    """With `start_char`, a range of `doc.text`. It is empty for an unwritten morpheme."""
    id: int | None = None
    """The place in the sentence, from 1, or None if the sentence isn't known."""
    ent_tag: str = ""
    """The BIOSE entity tag, such as "S-GPE" or "O"."""


def get_morphemes(token: Token) -> tuple[Morpheme, ...]:
    """A token's morphemes: none for white space, and none if it was retokenised since."""
    rows = storage.load(token, _RECORD) or ()
    at = token.idx
    return tuple(Morpheme(*row[:7], row[7] + at, row[8] + at, *row[9:]) for row in rows)  # type: ignore[call-arg]


def set_morphemes(token: Token, morphemes: Iterable[Morpheme]) -> None:
    # Offsets are stored from the token's start, so that they stay true in a cut or joined Doc.
    rows = []
    previous_end = 0
    for morpheme in morphemes:
        start, end = morpheme.start_char - token.idx, morpheme.end_char - token.idx
        if not previous_end <= start <= end <= len(token):
            raise MrlError(
                f"Morphemes must lie in order inside their token: expected offsets from "
                f"{token.idx + previous_end} to {token.idx + len(token)} for {token.text!r}, got "
                f"{morpheme.start_char} to {morpheme.end_char} for {morpheme.form!r}."
            )
        rows.append((*morpheme[:7], start, end, *morpheme[9:]))
        previous_end = end
    storage.store(token, _RECORD, tuple(rows))


def place_morphemes(
    token: Token, morphemes: Sequence[Morpheme], folded: Folded | None = None
) -> None:
    """Set morphemes that have no offsets yet, by finding their letters in the token.

    `folded` is the token as the model read it, if that is how the morphemes are spelt.
    """
    forms = [morpheme.form for morpheme in morphemes]
    ranges = align_forms(folded.text if folded else token.text, forms)
    if folded:
        offsets = [0, *folded.offsets[1:]]
        ranges = [(offsets[start], offsets[end]) for start, end in ranges]
    placed = (
        morpheme._replace(start_char=token.idx + start, end_char=token.idx + end)
        for morpheme, (start, end) in zip(morphemes, ranges, strict=True)
    )
    set_morphemes(token, placed)


def has_morphemes(doc: Doc) -> bool:
    return any(storage.load(token, _RECORD) for token in doc)


def head_positions(morphemes: Sequence[Morpheme]) -> list[int | None]:
    """Where each morpheme's head is in the sequence: -1 for a root, None if it isn't there."""
    positions: list[int | None] = []
    for i, morpheme in enumerate(morphemes):
        if morpheme.head == 0:
            positions.append(-1)
        elif morpheme.head is None or morpheme.id is None:
            positions.append(None)
        else:
            at = i + morpheme.head - morpheme.id
            found = 0 <= at < len(morphemes) and morphemes[at].id == morpheme.head
            positions.append(at if found else None)
    return positions

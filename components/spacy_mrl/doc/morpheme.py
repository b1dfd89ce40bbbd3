"""Morphemes, and how a token holds them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..characters import Normalised
from ..errors import MrlError
from . import storage
from .offsets import align_forms

_RECORD = "mrl_morphemes"
_align = lru_cache(2**16)(align_forms)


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
    rows, at = storage.load(token, _RECORD) or (), token.idx
    return tuple(
        [
            Morpheme(form, lemma, pos, tag, feats, head, dep, start + at, end + at, number, ent_tag)
            for form, lemma, pos, tag, feats, head, dep, start, end, number, ent_tag in rows
        ]
    )


def set_morphemes(token: Token, morphemes: Iterable[Morpheme]) -> None:
    # Offsets are stored from the token's start, so that they stay true in a cut or joined Doc.
    rows = []
    previous_end = at = token.idx
    for form, lemma, pos, tag, feats, head, dep, start, end, number, ent_tag in morphemes:
        if not previous_end <= start <= end <= at + len(token):
            raise MrlError(
                f"Morphemes must lie in order inside their token: expected offsets from "
                f"{previous_end} to {at + len(token)} for {token.text!r}, got "
                f"{start} to {end} for {form!r}."
            )
        rows.append(
            (form, lemma, pos, tag, feats, head, dep, start - at, end - at, number, ent_tag)
        )
        previous_end = end
    storage.store(token, _RECORD, tuple(rows))


def place_morphemes(
    token: Token, morphemes: Sequence[Morpheme], normalised: Normalised | None = None
) -> None:
    """Set morphemes that have no offsets yet, by finding their letters in the token.

    `normalised` is the token as the model read it, if that is how the morphemes are spelt.
    """
    forms = tuple([morpheme.form for morpheme in morphemes])
    ranges = _align(normalised.text if normalised else token.text, forms)
    if normalised:
        offsets = [0, *normalised.offsets[1:]]
        ranges = [(offsets[start], offsets[end]) for start, end in ranges]
    rows = [(*m[:7], *place, *m[9:]) for m, place in zip(morphemes, ranges, strict=True)]
    storage.store(token, _RECORD, tuple(rows))


def set_arcs(token: Token, arcs: Sequence[tuple[int, str]], first_id: int) -> None:
    """Give each of a token's morphemes a head and a relation, and number them."""
    pairs = enumerate(zip(storage.load(token, _RECORD), arcs, strict=True), first_id)
    rows = [(*row[:5], *arc, *row[7:9], number, row[10]) for number, (row, arc) in pairs]
    storage.store(token, _RECORD, tuple(rows))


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

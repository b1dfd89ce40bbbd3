"""How a token holds its morphemes."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc, Token

from ..characters import Normalised
from ..errors import MrlError
from ..word_caches import word_cache
from . import storage
from .morpheme import Morpheme
from .offsets import align_forms
from .retokenising import follow_tokens

_align = word_cache(align_forms)


def get_morphemes(token: Token) -> tuple[Morpheme, ...]:
    """A token's morphemes: none for white space, or if it has not been analysed."""
    rows, at = _load_rows(token), token.idx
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
    storage.store(token, storage.MORPHEMES, tuple(rows))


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
    storage.store(token, storage.MORPHEMES, tuple(rows))


def set_arcs(token: Token, arcs: Sequence[tuple[int, str]], first_id: int) -> None:
    """Give each of a token's morphemes a head and a relation, and number them."""
    pairs = enumerate(zip(_load_rows(token), arcs, strict=True), first_id)
    rows = [(*row[:5], *arc, *row[7:9], number, row[10]) for number, (row, arc) in pairs]
    storage.store(token, storage.MORPHEMES, tuple(rows))


def has_morphemes(doc: Doc) -> bool:
    return any(map(_load_rows, doc))


def _load_rows(token: Token) -> Sequence[Any]:
    rows = storage.load(token, storage.MORPHEMES)
    if rows is None and follow_tokens(token):
        rows = storage.load(token, storage.MORPHEMES)
    return rows or ()

"""How a token holds its morphemes."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc, Token

from ..characters import Normalised
from ..errors import MrlError
from ..word_caches import word_cache
from . import storage
from .morpheme import Analysis, Morpheme, make_morpheme
from .offsets import align_forms
from .retokenising import follow_tokens
from .words import Words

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


def place_morphemes(token: Token, morphemes: Sequence[Morpheme]) -> None:
    """Set morphemes that have no offsets yet."""
    storage.store(token, storage.MORPHEMES, tuple(map(tuple, locate(token.text, morphemes))))


def locate(
    text: str, morphemes: Sequence[Morpheme], normalised: Normalised | None = None
) -> Analysis:
    """Give morphemes offsets from the start of their token, by finding their letters in it.

    `normalised` is the token as the model read it, if that is how the morphemes are spelt.
    """
    if len(morphemes) == 1:
        return (make_morpheme((*morphemes[0][:7], 0, len(text), *morphemes[0][9:])),)
    ranges = _align(normalised.text if normalised else text, tuple([m.form for m in morphemes]))
    if normalised:
        offsets = [0, *normalised.offsets[1:]]
        ranges = [(offsets[start], offsets[end]) for start, end in ranges]
    pairs = zip(morphemes, ranges, strict=True)
    return tuple([make_morpheme((*m[:7], *place, *m[9:])) for m, place in pairs])


def load_analyses(doc: Doc, words: Words) -> list[Analysis]:
    """The morphemes of all the words at once, with offsets from the start of their token."""
    found = storage.load_each(doc, storage.MORPHEMES, words.starts, words.texts)
    bare = [i for i, rows in zip(words.indices, found, strict=True) if rows is None]
    if any(follow_tokens(doc[i]) for i in bare):
        found = storage.load_each(doc, storage.MORPHEMES, words.starts, words.texts)
    return [tuple(map(make_morpheme, rows or ())) for rows in found]


def store_analyses(doc: Doc, words: Words, analyses: Iterable[Analysis]) -> None:
    """Their offsets count from the start of their token."""
    payloads = [tuple(map(tuple, analysis)) for analysis in analyses]
    records = zip(words.starts, words.texts, payloads, strict=True)
    storage.store_each(doc, storage.MORPHEMES, records)


def add_arcs(analyses: Iterable[Analysis], arcs: Iterable[tuple[int, str]]) -> list[Analysis]:
    """Give each morpheme of a sentence its head and its relation, and number them."""
    parsed, numbered = [], enumerate(arcs, 1)
    for analysis in analyses:
        morphemes = []
        for form, lemma, pos, tag, feats, _, _, start, end, _, ent_tag in analysis:
            number, (head, dep) = next(numbered)
            fields = form, lemma, pos, tag, feats, head, dep, start, end, number, ent_tag
            morphemes.append(make_morpheme(fields))
        parsed.append(tuple(morphemes))
    return parsed


def has_morphemes(doc: Doc) -> bool:
    return any(map(_load_rows, doc))


def _load_rows(token: Token) -> Sequence[Any]:
    rows = storage.load(token, storage.MORPHEMES)
    if rows is None and follow_tokens(token):
        rows = storage.load(token, storage.MORPHEMES)
    return rows or ()

"""A morpheme, and the tree that a sentence's morphemes form."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple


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


class Tags(NamedTuple):
    pos: str
    tag: str
    feats: str


class Entry(NamedTuple):
    """One reading of a form in a lexicon."""

    form: str
    lemma: str = ""
    labels: tuple[str, ...] = ()
    """Any strings. A POS, or a feature such as Gender=Fem, also says when the lemma applies."""


Analysis = tuple[Morpheme, ...]
"""The morphemes of one token."""

make_morpheme: Callable[[Sequence[Any]], Morpheme] = partial(tuple.__new__, Morpheme)
"""From all of its fields in order, in half the time that the class takes."""


def shift(morphemes: Iterable[Morpheme], by: int) -> Analysis:
    """With their offsets moved."""
    return tuple([make_morpheme((*m[:7], m[7] + by, m[8] + by, *m[9:])) for m in morphemes])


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

"""A Doc's morphemes as columns: how components read and write all of them at once."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from .entities import add_entities, widen_entities
from .entity_layers import drop_inner_tags
from .morpheme import Analysis, Morpheme, Tags
from .token_morphemes import add_arcs, load_analyses, store_analyses
from .token_view import set_token_tags, set_token_trees
from .words import Words


class MorphemeTable(NamedTuple):
    """Each column but `sizes` has a value a morpheme, with those of all the words end to end."""

    sizes: Sequence[int]
    """How many morphemes each word has."""
    forms: Sequence[str]
    lemmas: Sequence[str]
    tags: Sequence[Tags]
    ent_tags: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]
    """With `starts`, offsets from the start of the token."""


def read_table(doc: Doc, words: Words) -> MorphemeTable:
    analyses = load_analyses(doc, words)
    rows = [morpheme for analysis in analyses for morpheme in analysis]
    return MorphemeTable(
        list(map(len, analyses)),
        [m.form for m in rows],
        [m.lemma for m in rows],
        [Tags(m.pos, m.tag, m.feats) for m in rows],
        [m.ent_tag for m in rows],
        [m.start_char for m in rows],
        [m.end_char for m in rows],
    )


def write_table(doc: Doc, words: Words, table: MorphemeTable, *, overwrite: bool) -> None:
    """Replace the morphemes, and set the token attributes and `doc.ents` that follow from them."""
    rows = [
        Morpheme(form, lemma, *tags, None, "", start, end, None, ent_tag)
        for form, lemma, tags, ent_tag, start, end in zip(*table[1:], strict=True)
    ]
    bounds = pairwise(accumulate(table.sizes, initial=0))
    analyses: list[Analysis] = [tuple(rows[start:end]) for start, end in bounds]
    drop_inner_tags(doc, words)
    store_analyses(doc, words, analyses)
    set_token_tags(doc, words.indices, analyses, overwrite=overwrite)
    if rows and rows[0].ent_tag:
        add_entities(doc, widen_entities(doc, words.indices, analyses), overwrite=overwrite)


def write_trees(
    doc: Doc,
    words: Words,
    bounds: Sequence[int],
    heads: Sequence[int],
    relations: Sequence[str],
    *,
    overwrite: bool,
) -> None:
    """Give each morpheme its head, numbered as in CoNLL-U, and its relation, and the tokens theirs.

    `bounds` has the first token of each sentence, and then the Doc's length.
    """
    analyses, arcs = load_analyses(doc, words), zip(heads, relations, strict=True)
    for start, end in pairwise(bisect_left(words.indices, bound) for bound in bounds):
        analyses[start:end] = add_arcs(analyses[start:end], arcs)
    store_analyses(doc, words, analyses)
    if overwrite or not doc.has_annotation("DEP"):
        set_token_trees(doc, bounds, words.indices, analyses)

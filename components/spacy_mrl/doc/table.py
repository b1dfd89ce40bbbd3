"""A Doc's morphemes as columns: how components read and write all of them at once."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, chain, compress, pairwise, repeat
from operator import add, itemgetter
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc, Span

from .biose import tags_to_spans
from .entities import add_entities
from .morpheme import Analysis, Tags, make_morpheme
from .store.access import attach_layer, find_layer, open_layer
from .store.layer import ARC, ATTRIBUTES, DEP, ENT_IOB, ENTITY, HEAD, MORPH, TAGS, Layer
from .store.projection import (
    Tree,
    arc_columns,
    entity_columns,
    project_tree,
    rank_stem,
    tag_columns,
    widen_entities,
)
from .token_morphemes import load_analyses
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


class _Columns:
    """What a layer holds until its morphemes are asked for one by one."""

    def __init__(self, n_tokens: int, words: Words, table: MorphemeTable) -> None:
        self.n_tokens, self.words, self.table = n_tokens, words.indices, table
        self.sizes = _as_list(table.sizes)
        self.firsts = list(accumulate(self.sizes, initial=0))
        self.stems = [0] * len(self.sizes)
        """Which of its morphemes speaks for each word."""
        if self.firsts[-1] > len(self.sizes) or 0 in self.sizes:
            pos = map(itemgetter(0), table.tags)
            ranks = list(map(rank_stem, pos, _as_list(table.starts), _as_list(table.ends)))
            for i, (first, end) in enumerate(pairwise(self.firsts)):
                if end - first > 1:
                    self.stems[i] = ranks.index(max(ranks[first:end]), first) - first
        self.heads: Any = repeat(None)
        self.relations: Any = repeat("")
        self.lengths: list[int] = []
        """The number of morphemes in each sentence, once they are parsed."""

    def __call__(self) -> list[Analysis]:
        table = self.table
        ids = chain(*(range(1, length + 1) for length in self.lengths), repeat(None))
        places = _as_list(table.starts), _as_list(table.ends), ids, table.ent_tags
        tags = (map(itemgetter(i), table.tags) for i in range(3))
        fields = table.forms, table.lemmas, *tags, self.heads, self.relations, *places
        morphemes = tuple(map(make_morpheme, zip(*fields, strict=False)))
        analyses: list[Analysis] = [()] * self.n_tokens
        for i, (first, end) in zip(self.words, pairwise(self.firsts), strict=True):
            analyses[i] = morphemes[first:end]
        return analyses

    def find_tree(self, first_word: int, end_word: int) -> Tree:
        own = slice(self.firsts[first_word], self.firsts[end_word])
        heads = [head - 1 for head in self.heads[own]]
        sizes, stems = self.sizes[first_word:end_word], self.stems[first_word:end_word]
        return project_tree(sizes, stems, heads, self.relations[own])


def read_table(doc: Doc, words: Words) -> MorphemeTable:
    layer = find_layer(doc)
    if layer and isinstance(layer.pending, _Columns):
        return layer.pending.table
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
    """Replace the morphemes, and set the token attributes and `doc.ents` that follow from them.

    The Doc keeps the table. An annotation that stays, without `overwrite`, counts as an edit.
    """
    if not len(table.forms):
        return
    columns = _Columns(len(doc), words, table)
    old: Any = doc.to_array(ATTRIBUTES)
    lemmas, tags, analysed, owners = table.lemmas, table.tags, words.indices, words.indices
    if columns.firsts[-1] > len(analysed) or 0 in columns.sizes:
        stems = list(compress(map(add, columns.firsts, columns.stems), columns.sizes))
        lemmas, tags = [lemmas[i] for i in stems], [tags[i] for i in stems]
        owners = numpy.repeat(analysed, columns.sizes).tolist()
        analysed = list(compress(analysed, columns.sizes))
    view, is_blank = old.copy(), not old[:, ENT_IOB:].any()
    rows = slice(None) if len(analysed) == len(doc) else analysed
    view[rows, TAGS] = tag_columns(doc, lemmas, tags)
    has_entities = bool(table.ent_tags[0])
    spans = widen_entities(tags_to_spans(table.ent_tags), owners) if has_entities else {}
    view[:, ENTITY] = entity_columns(doc, spans) if has_entities else 0
    if is_blank:
        doc.from_array(ATTRIBUTES[ENT_IOB:HEAD], view[:, ENT_IOB:HEAD])
        attach_layer(doc, Layer(view, columns))
        return
    is_kept = (old != 0) & (not overwrite)
    is_kept[:, MORPH] |= view[:, MORPH] == 0  # a morpheme with no POS says nothing of features
    old[~is_kept] = view[~is_kept]
    doc.from_array(ATTRIBUTES[TAGS], old[:, TAGS])
    if has_entities:
        add_entities(doc, [Span(doc, *span) for span in spans], overwrite=overwrite)
    view[:, ARC] = 0
    attach_layer(doc, Layer(view, columns))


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
    if not len(doc):
        return
    layer = open_layer(doc)
    if not isinstance(columns := layer.pending, _Columns):
        layer.pending = columns = _Columns(len(doc), words, read_table(doc, words))
    columns.heads, columns.relations = _as_list(heads), relations
    firsts = [columns.firsts[bisect_left(words.indices, bound)] for bound in bounds]
    columns.lengths = [end - first for first, end in pairwise(firsts)]
    arcs = arc_columns(doc, bounds, words.indices, columns.find_tree)
    if overwrite or not layer.view[:, DEP].any():
        layer.replace_view(doc.from_array(ATTRIBUTES[ARC], arcs).to_array(ATTRIBUTES))
    else:
        layer.view[:, ARC] = arcs


def _as_list(numbers: Any) -> list[int]:
    return numbers.tolist() if isinstance(numbers, numpy.ndarray) else numbers

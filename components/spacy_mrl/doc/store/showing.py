"""Have tokens show morphemes that a file or a user has set."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise, zip_longest
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..entities import widen_layer
from ..morpheme import Analysis, Morpheme
from ..token_morphemes import set_morphemes
from ..words import is_word, read_words, word_indices
from .access import open_layer
from .layer import ARC, ATTRIBUTES, ENTITY, SENT_START, TAGS, Layer, read_rows
from .projection import (
    INSIDE,
    MISSING,
    TokenTags,
    arc_columns,
    project_analyses,
    project_tags,
    stem_index,
    tag_columns,
)


def show_morphemes(doc: Doc) -> None:
    """For a Doc whose words have all been given morphemes: their tags, trees and entities."""
    layer, words = open_layer(doc), read_words(doc).indices
    stems = [own[stem_index(own)] for own in map(layer.analyses.__getitem__, words)]
    layer.view[words, TAGS] = tag_columns(doc, [m.lemma for m in stems], [m[2:5] for m in stems])
    doc.from_array(ATTRIBUTES[TAGS], layer.view[:, TAGS])
    if any(map(_has_arcs, layer.analyses)):
        _show_trees(doc, layer)
    if any(map(_has_tags, layer.analyses)):
        doc.set_ents([Span(doc, *span) for span in widen_layer(layer, words)])
    layer.replace_view(doc.to_array(ATTRIBUTES))


def edit_morphemes(token: Token, morphemes: Iterable[Morpheme]) -> None:
    """Set a token's morphemes, and those of its attributes that this changes."""
    layer = open_layer(token)
    old = layer.analyses[token.i]
    set_morphemes(token, morphemes)
    new = layer.analyses[token.i]
    _show_tags(token, layer, old, new)
    if list(_list_arcs(old)) != list(_list_arcs(new)) and _has_arcs(new):
        _show_arcs(token, layer)
    if _has_tags(new) and [m.ent_tag for m in old] != [m.ent_tag for m in new]:
        _show_entities(token, layer)


def _show_tags(token: Any, layer: Layer, old: Analysis, new: Analysis) -> None:
    (old_lemma, old_tags), (lemma, tags) = map(_project_stem, (old, new))
    if lemma != old_lemma:
        token.lemma_ = lemma
    if tags.pos != old_tags.pos:
        token.pos = tags.pos
    if tags.tag != old_tags.tag:
        token.tag_ = tags.tag
    if tags.morph != old_tags.morph:
        token.set_morph(tags.morph or None)
    layer.view[token.i, TAGS] = read_rows([token])[0, TAGS]


def _project_stem(analysis: Analysis) -> tuple[str, TokenTags]:
    stem = analysis[stem_index(analysis)] if analysis else Morpheme("")
    return stem.lemma, project_tags(stem[2:5])


def _list_arcs(analysis: Analysis) -> Iterator[tuple[Any, ...]]:
    return ((m.id, m.head, m.dep, i == stem_index(analysis)) for i, m in enumerate(analysis))


def _has_arcs(analysis: Analysis) -> bool:
    return any(morpheme.head is not None and morpheme.id for morpheme in analysis)


def _has_tags(analysis: Analysis) -> bool:
    return any(morpheme.ent_tag for morpheme in analysis)


def _have_all_words(token: Token, layer: Layer, has: Callable[[Analysis], bool]) -> bool:
    """The nearest are asked first, so that setting every token in turn takes linear time."""
    doc = token.doc
    sides = zip_longest(range(token.i, len(doc)), range(token.i, -1, -1), fillvalue=token.i)
    return all(has(layer.analyses[i]) or not is_word(doc[i]) for i in chain.from_iterable(sides))


def _show_arcs(token: Token, layer: Layer) -> None:
    """A Doc that is being built gets its trees when every word has its arcs."""
    doc = token.doc
    if not token.has_dep():
        if _have_all_words(token, layer, _has_arcs):
            _show_trees(doc, open_layer(doc))
            layer.replace_view(doc.to_array(ATTRIBUTES))
        return
    start, end = layer.find_sentence(token.i)
    open_layer(sentence := doc[start:end])
    words = [doc[i] for i in word_indices(sentence) if layer.analyses[i]]
    heads, relations = project_analyses([layer.analyses[word.i] for word in words])
    children: list[list[int]] = [[] for _ in range(len(words) + 1)]
    for i, head in enumerate(heads):
        children[head].append(i)
    waiting = children[-1]
    for i in waiting:  # from the root down, since spaCy can't pass through a cycle
        words[i].head, words[i].dep_ = words[i if heads[i] == -1 else heads[i]], relations[i]
        waiting += children[i]
    layer.view[start:end, ARC] = read_rows(sentence)[:, ARC]


def _show_trees(doc: Doc, layer: Layer) -> None:
    words, is_start = read_words(doc).indices, layer.view[:, SENT_START].tolist()
    analyses = [layer.analyses[i] for i in words]
    starts = [i for i, mark in enumerate(is_start) if mark == 1]
    for previous, i in pairwise(words):
        if layer.analyses[i][0].id == 1 and 1 not in is_start[previous + 1 : i + 1]:
            starts.append(i)
    bounds = sorted({0, *starts, len(doc)})
    arcs = arc_columns(doc, bounds, words, lambda a, b: project_analyses(analyses[a:b]))
    doc.from_array(ATTRIBUTES[ARC], arcs)


def _show_entities(token: Token, layer: Layer) -> None:
    """Of the tokens around this one, as far as an entity joins them now or did before."""
    doc, start, end, was_missing = token.doc, token.i, token.i + 1, token.ent_iob == MISSING

    def is_joined(i: int) -> bool:
        tag = layer.analyses[i][0].ent_tag if layer.analyses[i] else ""
        return doc[i].ent_iob == INSIDE or tag[:1] in ("I", "E") or not is_word(doc[i])

    while start and is_joined(start):
        start -= 1
    while end < len(doc) and is_joined(end):
        end += 1
    open_layer(around := doc[start:end])
    entities = [Span(doc, *span) for span in widen_layer(layer, word_indices(around))]
    # `set_ents` passes over the whole Doc, so words that are outside wait for the last of them.
    if entities or any(word.ent_iob != MISSING for word in around):
        inside = {word.i for entity in entities for word in entity}
        outside = [doc[i : i + 1] for i in range(start, end) if i not in inside]
        doc.set_ents(entities, outside=outside, default="unmodified")
        layer.view[start:end, ENTITY] = read_rows(around)[:, ENTITY]
    if was_missing and _have_all_words(token, layer, _has_tags):
        open_layer(doc)
        doc.set_ents(list(doc.ents))
        layer.view[:, ENTITY] = doc.to_array(ATTRIBUTES[ENTITY])

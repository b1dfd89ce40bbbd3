"""Hand edits of tokens, of sentences and of `doc.ents` on to the morphemes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy
from spacy.tokens import Doc, Token

from ..biose import TagSpan, spans_to_layers, tags_to_spans
from ..morpheme import head_positions
from ..rule_matches import get_rule_match, note_rule_match
from ..trees import mend_tree
from ..words import read_words, word_tokens
from .layer import (
    ARC,
    ATTRIBUTES,
    DEP,
    ENT_IOB,
    ENTITY,
    HEAD,
    LEMMA,
    MORPH,
    POS,
    SENT_START,
    TAG,
    TAGS,
    Layer,
)
from .projection import (
    INSIDE,
    count_prefixes,
    count_suffixes,
    find_exit,
    project_analyses,
    project_tags,
    split_at_spaces,
    stem_index,
    widen,
    widen_entities,
)


def follow_edits(doc: Doc, layer: Layer, now: Any, start: int = 0, *, is_cut: bool = False) -> None:
    """`now` has the attributes of the tokens from `start`.

    Those are whole sentences if an arc has changed, and the whole Doc if an entity or a sentence
    start has. An attribute that no token of the Doc has is unknown, not deleted.
    """
    before = layer.view[start : start + len(now)]
    changed = now != before
    for column in range(TAGS.start, TAGS.stop):
        if changed[:, column].any() and not doc.has_annotation(ATTRIBUTES[column]):
            changed[:, column] = False
    # spaCy leaves a token no tags at all when it merges the parts of a split one again.
    changed[:, POS:HEAD] &= now[:, POS:HEAD].any(axis=1, keepdims=True)
    for row in numpy.flatnonzero(changed[:, TAGS].any(axis=1)).tolist():
        _follow_tags(doc[start + row], layer, changed[row])
    if is_cut or changed[:, SENT_START].any() or changed[:, ARC].any():
        changed[:, ARC] &= now[:, ARC].any(axis=1, keepdims=True)
        _follow_sentences(doc, layer, range(start, start + len(now)), changed)
    if changed[:, ENTITY].any() and now[:, ENT_IOB].any():
        edited = changed[:, ENTITY].any(axis=1)
        # An entity that has grown or shrunk shows it on the token after its other end.
        edited[:-1] |= (edited & ((now[:, ENT_IOB] == INSIDE) | (before[:, ENT_IOB] == INSIDE)))[1:]
        _follow_entities(doc, layer, edited.tolist())
    if len(now) == len(doc):
        layer.replace_view(now)
    else:
        before[:] = now


def _follow_tags(token: Token, layer: Layer, changed: Any) -> None:
    if not (own := list(layer.analyses[token.i])):
        return
    # An edit of its POS may have left the stem outranked, but it still has the token's lemma.
    strings, lemma = token.vocab.strings, int(layer.view[token.i, LEMMA])
    candidates = [stem_index(own), *range(len(own))]
    at = next((i for i in candidates if strings[own[i].lemma] == lemma), candidates[0])
    shown = project_tags(own[at][2:5])
    if changed[POS] and token.pos != shown.pos:
        own[at] = own[at]._replace(pos=token.pos_)
    if changed[TAG] and token.tag_ != shown.tag:
        own[at] = own[at]._replace(tag=token.tag_)
    if changed[MORPH] and (str(token.morph) or "_") != shown.morph:
        own[at] = own[at]._replace(feats=str(token.morph))
    if changed[LEMMA]:
        words, lemmas = split_at_spaces(own), token.lemma_.split()
        stems = [word.start + stem_index(own[word]) for word in words]
        pairs = zip(stems, lemmas, strict=False) if 1 < len(words) == len(lemmas) else None
        for i, text in pairs or [(at, token.lemma_)]:
            own[i] = own[i]._replace(lemma=text)
    layer.analyses[token.i] = tuple(own)


def _follow_sentences(doc: Doc, layer: Layer, tokens: range, changed: Any) -> None:
    analyses = layer.analyses
    sentences: list[list[Token]] = [[]]
    for token in doc[tokens.start : tokens.stop]:
        own, is_start = analyses[token.i], token.is_sent_start
        if is_start or (is_start is None and own and own[0].id == 1):
            sentences.append([])
        if own:
            sentences[-1].append(token)
    for words in filter(None, sentences):
        _follow_tree(words, layer, changed[[word.i - tokens.start for word in words]])


def _follow_tree(words: Sequence[Token], layer: Layer, changed: Any) -> None:
    """Number a sentence's morphemes anew. An arc that is edited, or has lost its head, is moved."""
    analyses = [layer.analyses[word.i] for word in words]
    morphemes = [morpheme for analysis in analyses for morpheme in analysis]
    is_in_order = all(m.id in (None, i) for i, m in enumerate(morphemes, 1))
    heads, deps = head_positions(morphemes), [morpheme.dep for morpheme in morphemes]
    was_parsed = any(morpheme.head is not None for morpheme in morphemes)
    is_whole = is_in_order and heads.count(None) == sum(m.head is None for m in morphemes)
    if is_whole and not changed[:, ARC].any():
        return
    places = {word.i: place for place, word in enumerate(words)} | {-1: -1}
    token_heads = [places.get(-1 if word.head == word else word.head.i) for word in words]
    if is_whole and was_parsed:
        shown_heads, shown_deps = project_analyses(analyses)
        changed[:, HEAD] &= numpy.array(token_heads) != shown_heads
        changed[:, DEP] &= [word.dep_ != dep for word, dep in zip(words, shown_deps, strict=True)]
        if not changed[:, ARC].any():
            return
    ranges = [range(*own) for own in pairwise(accumulate(map(len, analyses), initial=0))]
    stems = [own.start + stem_index(morphemes[own.start : own.stop]) for own in ranges]
    rows = zip(words, ranges, stems, token_heads, changed, strict=True)
    for word, own, stem, head, edits in rows:
        if not word.has_dep() and not edits[HEAD]:
            continue
        leaving = find_exit(heads, own, stem)
        if edits[HEAD] or heads[leaving] is None:
            heads[leaving] = head if head in (None, -1) else stems[head or 0]
        if edits[DEP] or not deps[leaving]:
            deps[leaving] = word.dep_
        for i in own:
            heads[i] = leaving if heads[i] is None and i != leaving else heads[i]
    is_parsed = was_parsed or all(word.has_dep() for word in words)
    # Tokens that are edited one at a time may pass through a cycle, which the next edit ends.
    has_cycle = -1 not in token_heads and None not in token_heads
    if is_parsed and (None in heads or not has_cycle):
        if -1 not in heads and None in heads:
            heads[heads.index(None)] = -1
        heads = list(mend_tree(heads))
    numbered = [
        m._replace(id=i, head=None if head is None else head + 1, dep=_name_relation(head, dep))
        for i, (m, head, dep) in enumerate(zip(morphemes, heads, deps, strict=True), 1)
    ]
    for word, own in zip(words, ranges, strict=True):
        layer.analyses[word.i] = tuple(numbered[own.start : own.stop])


def _name_relation(head: int | None, dep: str) -> str:
    if head is None:
        return dep
    return "root" if head == -1 else "dep" if dep.lower() in ("", "root") else dep


def _follow_entities(doc: Doc, layer: Layer, changed: Sequence[bool]) -> None:
    """An entity that is deleted takes along those in it, and one that is relabelled keeps them."""
    words = read_words(doc).indices
    owners, layers = layer.list_owners(words), layer.read_tags(words)
    shown = widen_entities(tags_to_spans(layers[0]), owners)
    entities = {
        TagSpan(inside[0].i, inside[-1].i + 1, entity.label_): entity
        for entity in doc.ents
        if (inside := word_tokens(entity))
    }
    edited = [s for s in shown.keys() ^ entities.keys() if any(changed[s.start : s.end])]
    outer = layers[0]
    if edited:
        known = [span for tags in layers for span in tags_to_spans(tags)]
        by_tokens = defaultdict(list)
        for span in known:
            by_tokens[widen(span, owners)[:2]].append(span)
        morphemes = [m for i in words for m in layer.analyses[i] or [None]]
        added = []
        for wide in filter(entities.__contains__, edited):
            added.append(span := _narrow(layer, owners, wide, by_tokens[wide[:2]]))
            first, last = morphemes[span.start], morphemes[span.end - 1]
            if (match_id := entities[wide].id_) and first and last:
                token, end = doc[wide.start], doc[wide.end - 1].idx + last.end_char
                place = token.idx + first.start_char, end, wide.label
                note_rule_match(token, *place, get_rule_match(token, *place)._replace(id=match_id))
        cleared = {i for wide in edited for i in range(wide.start, wide.end)}
        reach = {i: span.end for span in added for i in range(span.start, span.end)}
        replaced = {*shown.values(), *added}
        kept = [
            span
            for span in known
            if cleared.isdisjoint(owners[span.start : span.end])
            or (span not in replaced and span.end <= reach.get(span.start, 0))
        ]
        layers = spans_to_layers(added + kept, len(owners))
    is_known = doc.to_array(ATTRIBUTES[ENT_IOB]).tolist()
    layers[0] = [
        tag if tag not in ("", "O") else "O" if is_known[i] or (was and not changed[i]) else ""
        for i, was, tag in zip(owners, outer, layers[0], strict=True)
    ]
    layer.write_tags(words, layers)


def _narrow(layer: Layer, owners: list[int], wide: TagSpan, known: Sequence[TagSpan]) -> TagSpan:
    """The letters of an entity that was `known` on these tokens, or all but the outer affixes."""
    if known:
        twin = next((span for span in known if span.label == wide.label), known[0])
        return twin._replace(label=wide.label)
    first, last = layer.analyses[wide.start], layer.analyses[wide.end - 1]
    start = bisect_left(owners, wide.start) + (count_prefixes(first) if first else 0)
    end = bisect_left(owners, wide.end) - (count_suffixes(last) if last else 0)
    return TagSpan(start, end, wide.label)

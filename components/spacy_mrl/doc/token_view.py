"""The token-level view of a morpheme analysis, and the way back for tokens that have none."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, TAG
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc, Span, Token

from .biose import spread_tag
from .entities import word_tags
from .morpheme import Analysis, Morpheme, head_positions
from .token_morphemes import get_morphemes, has_morphemes
from .trees import mend_tree
from .words import word_tokens

_TAG_ATTRIBUTES: Any = [LEMMA, POS, TAG, MORPH]

# Which morpheme speaks for its token. Tags that aren't listed are content words, of rank 3.
_POS_RANK = {
    **dict.fromkeys(["PRON", "AUX"], 2),
    **dict.fromkeys(["ADP", "DET", "PART"], 1),
    **dict.fromkeys(["CCONJ", "SCONJ", "PUNCT"], 0),
}


def main_morpheme_index(morphemes: Sequence[Morpheme]) -> int:
    """The morpheme that stands for a token: the content word, or else the longest written."""
    if len(morphemes) == 1:
        return 0
    ranks = [(_POS_RANK.get(m.pos, 3), m.end_char - m.start_char) for m in morphemes]
    return ranks.index(max(ranks))


def set_token_tags(
    doc: Doc, indices: Sequence[int], analyses: Iterable[Analysis], *, overwrite: bool
) -> None:
    """Give each of these tokens the lemma, POS, tag and features of its main morpheme."""
    strings, add_feats = doc.vocab.strings, doc.vocab.morphology.add
    values: Any = doc.to_array(_TAG_ATTRIBUTES)
    numbered: dict[tuple[str, str, str], tuple[int, int, int]] = {}
    rows, places = [], []
    for i, morphemes in zip(indices, analyses, strict=True):
        if not morphemes:
            continue
        main = morphemes[main_morpheme_index(morphemes)]
        if (tags := main[2:5]) not in numbered:
            # spaCy takes only universal tags as POS. Another scheme's are left in `tag_`.
            numbered[tags] = (
                int(UNIVERSAL_POS.get(main.pos, 0)),
                strings.add(main.tag or ("" if main.pos in UNIVERSAL_POS else main.pos)),
                add_feats(main.feats) if main.pos or main.feats else 0,
            )
        rows.append((strings.add(main.lemma), *numbered[tags]))
        places.append(i)
    if not rows:
        return
    old, new = values[places], numpy.array(rows, dtype=numpy.uint64)
    is_kept = (old != 0) & (not overwrite)
    is_kept[:, -1] |= new[:, -1] == 0  # a morpheme with no POS says nothing of features
    values[places] = numpy.where(is_kept, old, new)
    doc.from_array(_TAG_ATTRIBUTES, values)


def project_tree(tokens: Sequence[Sequence[Morpheme]]) -> list[tuple[int, str]]:
    """The head position and relation of each token of a sentence, as one tree."""
    morphemes = [morpheme for token in tokens for morpheme in token]
    owners = [i for i, token in enumerate(tokens) for _ in token]
    heads = mend_tree(head_positions(morphemes))
    root = heads.index(-1)
    exits = []
    first = 0
    for i, token in enumerate(tokens):
        # A token hangs where the path from its main morpheme first leaves it.
        at = root if i == owners[root] else first + main_morpheme_index(token)
        while heads[at] != -1 and owners[heads[at]] == i:
            at = heads[at]
        exits.append(at)
        first += len(token)
    token_heads = mend_tree([-1 if heads[at] == -1 else owners[heads[at]] for at in exits])
    return [
        (head, "ROOT" if head == -1 else morphemes[at].dep or "dep")
        for head, at in zip(token_heads, exits, strict=True)
    ]


def set_token_trees(
    doc: Doc, bounds: Sequence[int], indices: Sequence[int], analyses: Sequence[Analysis]
) -> None:
    """Give each token the head that follows from the morphemes of the words at `indices`.

    `bounds` has the first token of each sentence, and then the Doc's length.
    """
    heads, relations = list(range(len(doc))), ["dep"] * len(doc)
    for start, end in pairwise(bounds):
        first, last = bisect_left(indices, start), bisect_left(indices, end)
        own = indices[first:last] or [start]
        # White space hangs from the word before it or, at the start, from the first.
        if len(own) < end - start:
            heads[start:end] = [own[max(bisect_left(own, i) - 1, 0)] for i in range(start, end)]
        arcs = project_tree(analyses[first:last]) if first < last else [(-1, "ROOT")]
        for i, (head, relation) in zip(own, arcs, strict=True):
            heads[i], relations[i] = i if head == -1 else own[head], relation
    hashes = {relation: doc.vocab.strings.add(relation) for relation in set(relations)}
    # Heads are offsets, and spaCy's arrays are unsigned.
    offsets = (numpy.array(heads, dtype=numpy.int64) - numpy.arange(len(doc))).view(numpy.uint64)
    labels = numpy.array(list(map(hashes.get, relations)), dtype=numpy.uint64)
    if heads:
        values: Any = numpy.column_stack([offsets, labels])
        doc.from_array([HEAD, DEP], values)


def sentences(doc: Doc) -> list[Span]:
    """The Doc's sentences, or the whole of it if nothing has split it."""
    return list(doc.sents) if doc.has_annotation("SENT_START") else [doc[:]]


def analyses(doc: Doc) -> list[tuple[Token, tuple[Morpheme, ...]]]:
    """Every word with its morphemes. One that has none counts as a single morpheme.

    This is how writers and scorers read the output of stock spaCy components. Where the morphemes
    have no entities of their own, they take those of `doc.ents`.
    """
    words = word_tokens(doc)
    if has_morphemes(doc):
        found = [get_morphemes(token) or (_whole_token(token),) for token in words]
    else:
        ids = {token.i: i for i, token in enumerate(words, 1)}
        found = [(_with_arc(_whole_token(token), token, ids),) for token in words]
    if not any(morpheme.ent_tag for morphemes in found for morpheme in morphemes):
        found = list(map(_spread_tag, found, word_tags(doc)))
    return list(zip(words, found, strict=True))


def _spread_tag(morphemes: Sequence[Morpheme], tag: str) -> tuple[Morpheme, ...]:
    tags = spread_tag(tag, len(morphemes))
    return tuple(m._replace(ent_tag=ent_tag) for m, ent_tag in zip(morphemes, tags, strict=True))


def _with_arc(morpheme: Morpheme, token: Token, ids: dict[int, int]) -> Morpheme:
    if not token.has_dep():
        return morpheme
    if token.head == token:
        return morpheme._replace(id=ids[token.i], head=0, dep="root")
    return morpheme._replace(id=ids[token.i], head=ids.get(token.head.i), dep=token.dep_)


def _whole_token(token: Token) -> Morpheme:
    return Morpheme(
        form=token.text,
        lemma=token.lemma_,
        pos=token.pos_,
        tag=token.tag_,
        feats=str(token.morph),
        start_char=token.idx,
        end_char=token.idx + len(token),
    )

"""The token-level view of a morpheme analysis, and the way back for tokens that have none."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc, MorphAnalysis, Span, Token

from .biose import spread_tag
from .entities import word_tags
from .morpheme import Morpheme, head_positions
from .token_morphemes import get_morphemes, has_morphemes
from .trees import mend_tree
from .words import word_tokens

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


def copy_tags(morpheme: Morpheme, token: Token, *, overwrite: bool) -> None:
    """Give a token a morpheme's lemma, POS, tag and features."""
    # spaCy takes only universal tags as POS. Another scheme's are left in `tag_`.
    is_universal = morpheme.pos in UNIVERSAL_POS
    if overwrite or not token.lemma:
        token.lemma_ = morpheme.lemma
    if overwrite or not token.pos:
        token.pos_ = morpheme.pos if is_universal else ""
    if overwrite or not token.tag:
        token.tag_ = morpheme.tag or ("" if is_universal else morpheme.pos)
    if (overwrite or not token.has_morph()) and (morpheme.pos or morpheme.feats):
        token.morph = MorphAnalysis(token.vocab, morpheme.feats)


def project_tags(doc: Doc, *, overwrite: bool) -> None:
    for token in doc:
        if morphemes := get_morphemes(token):
            copy_tags(morphemes[main_morpheme_index(morphemes)], token, overwrite=overwrite)


def project_tree(tokens: Sequence[Sequence[Morpheme]]) -> list[tuple[int, str]]:
    """The head position and relation of each token of a sentence, as one tree."""
    morphemes = [morpheme for token in tokens for morpheme in token]
    owners = [i for i, token in enumerate(tokens) for _ in token]
    heads = mend_tree(head_positions(morphemes))
    root_token = owners[heads.index(-1)]
    exits = []
    first = 0
    for i, token in enumerate(tokens):
        # A token hangs where the path from its main morpheme first leaves it.
        at = heads.index(-1) if i == root_token else first + main_morpheme_index(token)
        while heads[at] != -1 and owners[heads[at]] == i:
            at = heads[at]
        exits.append(at)
        first += len(token)
    token_heads = mend_tree([-1 if heads[at] == -1 else owners[heads[at]] for at in exits])
    return [
        (head, "ROOT" if head == -1 else morphemes[at].dep or "dep")
        for head, at in zip(token_heads, exits, strict=True)
    ]


def set_token_trees(doc: Doc, parsed: Iterable[Span]) -> None:
    """Give each token the head that follows from the morphemes. `parsed` covers the Doc."""
    rows = []
    for sentence in parsed:
        words = word_tokens(sentence)
        arcs = project_tree(list(map(get_morphemes, words))) if words else []
        found = {
            word.i: (word.i if head == -1 else words[head].i, dep)
            for word, (head, dep) in zip(words, arcs, strict=True)
        } or {sentence.start: (sentence.start, "ROOT")}
        # White space hangs from the word before it or, at the start, from the first.
        nearest = min(found)
        for i in range(sentence.start, sentence.end):
            nearest = i if i in found else nearest
            head, dep = found.get(i, (nearest, "dep"))
            # Heads are offsets, and spaCy's arrays are unsigned.
            rows.append(((head - i) % 2**64, doc.vocab.strings.add(dep)))
    if rows:
        array: Any = numpy.array(rows, dtype="uint64")
        doc.from_array(["HEAD", "DEP"], array)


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

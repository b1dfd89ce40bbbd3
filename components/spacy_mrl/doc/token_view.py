"""Every word with its morphemes, also where a stock component has analysed the tokens alone."""

from spacy.tokens import Doc, Span, Token

from .biose import spread_tag
from .entities import word_tags
from .morpheme import Morpheme
from .token_morphemes import list_morphemes
from .words import word_tokens


def sentences(doc: Doc) -> list[Span]:
    """The Doc's sentences, or the whole of it if nothing has split it."""
    return list(doc.sents) if doc.has_annotation("SENT_START") else [doc[:]]


def analyses(doc: Doc) -> list[tuple[Token, tuple[Morpheme, ...]]]:
    """Every word with its morphemes. One that has none counts as a single morpheme.

    This is how writers and scorers read the output of stock spaCy components. Where the morphemes
    have no entities of their own, they take those of `doc.ents`.
    """
    own, words = list_morphemes(doc), word_tokens(doc)
    if any(own):
        found = [own[token.i] or (_whole_token(token),) for token in words]
    else:
        ids = {token.i: i for i, token in enumerate(words, 1)}
        found = [(_with_arc(_whole_token(token), token, ids),) for token in words]
    is_tagged = any(morpheme.ent_tag for morphemes in own for morpheme in morphemes)
    if bare := [i for i, token in enumerate(words) if not (is_tagged and own[token.i])]:
        tags = word_tags(doc)
        for i in bare:
            pairs = zip(found[i], spread_tag(tags[i], len(found[i])), strict=True)
            found[i] = tuple(morpheme._replace(ent_tag=tag) for morpheme, tag in pairs)
    return list(zip(words, found, strict=True))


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

"""A plain Doc with one token a morpheme."""

from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from .biose import tags_to_spans
from .entities import word_spans
from .morpheme import head_positions
from .noun_chunks import give_noun_chunks
from .store import storage
from .store.layer import ATTRIBUTES, TAGS
from .store.projection import tag_columns
from .token_morphemes import list_morphemes
from .token_view import sentences
from .trees import mend_tree

_RECORD = "mrl_source"
_SOURCES: WeakKeyDictionary[Doc, Doc] = WeakKeyDictionary()


def get_source_chars(token: Token) -> tuple[int, int] | None:
    """For a token of a morpheme Doc, its letters in the text that the Doc was made from."""
    place = storage.load(token, _RECORD)
    return place and (place[0], place[1])


def get_surface_token(token: Token) -> Token | None:
    """None for a copy of a morpheme Doc, which has lost the Doc that it was made from."""
    if (place := storage.load(token, _RECORD)) is None:
        return token
    return _SOURCES[token.doc][place[2]] if token.doc in _SOURCES else None


def get_morpheme_doc(doc: Doc) -> Doc:
    """Build the Doc anew. Its token `i` is the `i`th morpheme of `doc`."""
    analyses = list_morphemes(doc)
    grouped = [[m for token in sent for m in analyses[token.i]] for sent in sentences(doc)]
    grouped = [sentence for sentence in grouped if sentence]
    morphemes = [morpheme for sentence in grouped for morpheme in sentence]
    structure: dict[str, Any] = {}
    if any(morpheme.head is not None for morpheme in morphemes):
        structure = {"heads": [], "deps": []}
        for sentence in grouped:
            first = len(structure["heads"])
            for i, head in enumerate(mend_tree(head_positions(sentence))):
                structure["heads"].append(first + (i if head == -1 else head))
                structure["deps"].append("ROOT" if head == -1 else sentence[i].dep or "dep")
    elif morphemes and doc.has_annotation("SENT_START"):
        structure = {"sent_starts": [i == 0 for sentence in grouped for i in range(len(sentence))]}
    words = [morpheme.form for morpheme in morphemes]
    spaces = [i < len(words) for i in range(1, len(words) + 1)]
    plain = Doc(doc.vocab, words=words, spaces=spaces, **structure)
    owners = [i for i, analysis in enumerate(analyses) for _ in analysis]
    for morpheme, token, owner in zip(morphemes, plain, owners, strict=True):
        storage.store(token, _RECORD, (morpheme.start_char, morpheme.end_char, owner))
    if morphemes:
        tags = tag_columns(plain, [m.lemma for m in morphemes], [m[2:5] for m in morphemes])
        plain.from_array(ATTRIBUTES[TAGS], tags)
    _SOURCES[plain] = doc
    give_noun_chunks(plain)
    if any(morpheme.ent_tag for morpheme in morphemes):
        plain.set_ents(word_spans(plain, tags_to_spans([m.ent_tag for m in morphemes])))
    return plain

"""Cut a Doc into the sentence-like stretches that the networks read."""

from itertools import islice

from spacy.tokens import Doc

from ..doc.words import word_tokens
from ..text.normalisation import Normaliser
from ..text.sentences import chunk_lengths

Chunk = tuple[str, ...]


def split_chunks(doc: Doc, normaliser: Normaliser) -> list[Chunk]:
    """The Doc's words as a model reads them."""
    words = (normaliser.word(token.text) for token in word_tokens(doc))
    return [tuple(islice(words, length)) for length in chunk_lengths(doc)]

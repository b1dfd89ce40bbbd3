"""Cut a Doc into the sentence-like stretches that the networks read."""

from itertools import islice

from spacy.tokens import Doc

from ..doc.words import read_words
from ..text.normalisation import Normaliser
from ..text.sentences import chunk_lengths

Chunk = tuple[str, ...]


def split_chunks(doc: Doc, normaliser: Normaliser) -> list[Chunk]:
    """The Doc's words as a model reads them."""
    words = read_words(doc)
    normalised = map(normaliser.word, words.texts)
    return [tuple(islice(normalised, length)) for length in chunk_lengths(doc, words)]

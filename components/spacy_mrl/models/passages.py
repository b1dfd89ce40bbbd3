"""Cut a Doc into the sentence-like stretches that the networks read."""

from itertools import islice

from spacy.tokens import Doc

from ..doc.words import word_tokens
from ..text.folding import Folding
from ..text.sentences import sentence_lengths

Passage = tuple[str, ...]


def split_passages(doc: Doc, folding: Folding) -> list[Passage]:
    """The Doc's words as a model reads them.

    `doc.sents` is left out of it, so the analysis is the same whatever else the pipeline holds.
    """
    words = (folding.word(token.text) for token in word_tokens(doc))
    return [tuple(islice(words, length)) for length in sentence_lengths(doc)]

"""`mrl_sentencizer`: sentence boundaries for a pipeline without `mrl_parser`."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..doc.words import read_words
from ..text.lexical_attributes import extend_lexical_attributes
from ..text.sentences import sentence_bounds


@Language.factory("mrl_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_sentencizer(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return set_sentences


def set_sentences(doc: Doc) -> Doc:
    """Settle the boundaries that the Doc leaves open."""
    extend_lexical_attributes(doc.vocab)
    if len(doc) and not doc.has_annotation("DEP"):
        # Setting them token by token takes time by the square of the length.
        starts: Any = numpy.full(len(doc), -1, dtype="int64")
        starts[sentence_bounds(doc, read_words(doc))[:-1]] = 1
        doc.from_array(["SENT_START"], starts.astype("uint64"))
    return doc

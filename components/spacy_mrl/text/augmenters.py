"""Training sentences as people type them in a hurry."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..doc.morpheme import has_morphemes
from ..errors import MrlError
from ..lang.serbian.alphabet import without_diacritics

Augmenter = Callable[[Language, Example], Iterator[Example]]


@registry.augmenters("spacy_mrl.without_diacritics.v1")
def create_diacritics_augmenter(level: float) -> Augmenter:
    """Type this share of the Serbian examples with c, s, z and dj. For entities and categories."""

    def augment(nlp: Language, example: Example) -> Iterator[Example]:
        # By the text, not by chance: every reading of a corpus then shares the cached vectors.
        if nlp.lang != "sr" or zlib.crc32(example.text.encode()) >= level * 2**32:
            yield example
        elif has_morphemes(example.reference):
            raise MrlError("spacy_mrl.without_diacritics.v1 can't respell gold morphemes.")
        else:
            docs = (example.predicted, example.reference)
            yield Example(*(respell(doc, without_diacritics) for doc in docs))

    return augment


def respell(doc: Doc, change: Callable[[str], str]) -> Doc:
    """A Doc with each word changed, and the same sentences, entities and categories."""
    words = [change(token.text) for token in doc]
    copy = Doc(doc.vocab, words=words, spaces=[bool(token.whitespace_) for token in doc])
    attributes: list[int | str] = ["SENT_START", "ENT_IOB", "ENT_TYPE"]
    values: Any = doc.to_array(attributes)
    copy.from_array(attributes, values)
    copy.cats = dict(doc.cats)
    return copy

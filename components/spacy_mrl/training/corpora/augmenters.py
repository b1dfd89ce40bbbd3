"""Training sentences as people type them in a hurry."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ...doc.entity_layers import get_inner_tags, set_inner_tags
from ...doc.token_morphemes import get_morphemes, place_morphemes
from ...lang.serbian.alphabet import without_diacritics

Augmenter = Callable[[Language, Example], Iterator[Example]]


@registry.augmenters("spacy_mrl.without_diacritics.v1")
def create_diacritics_augmenter(level: float) -> Augmenter:
    return create_typing_augmenter(no_diacritics=level, lower_case=0, upper_case=0)


@registry.augmenters("spacy_mrl.hurried_typing.v1")
def create_typing_augmenter(
    no_diacritics: float, lower_case: float, upper_case: float
) -> Augmenter:
    """Type a share of Serbian examples with c, s, z and dj, and repeat others all in one case."""

    def augment(nlp: Language, example: Example) -> Iterator[Example]:
        # By the text, not by chance: every reading of a corpus then shares the cached vectors.
        spelling, case = (
            zlib.crc32(text.encode()) / 2**32 for text in (example.text, example.text[::-1])
        )
        is_serbian = nlp.lang == "sr"
        if is_serbian and spelling < no_diacritics:
            example = _respell_example(example, without_diacritics)
        yield example
        if is_serbian and not lower_case <= case < 1 - upper_case:
            yield _respell_example(example, str.lower if case < lower_case else str.upper)

    return augment


def _respell_example(example: Example, change: Callable[[str], str]) -> Example:
    return Example(respell(example.predicted, change), respell(example.reference, change))


def respell(doc: Doc, change: Callable[[str], str]) -> Doc:
    """A Doc with each word and morpheme changed, and the same annotation."""
    words = [change(token.text) for token in doc]
    copy = Doc(doc.vocab, words=words, spaces=[bool(token.whitespace_) for token in doc])
    attributes = ["ENT_IOB", "ENT_TYPE", "LEMMA", "POS", "TAG", "MORPH"]
    attributes += ["HEAD", "DEP"] if doc.has_annotation("DEP") else ["SENT_START"]
    values: Any = doc.to_array(list(attributes))
    copy.from_array(list(attributes), values)
    copy.cats = dict(doc.cats)
    for token, source in zip(copy, doc, strict=True):
        if morphemes := get_morphemes(source):
            place_morphemes(token, [m._replace(form=change(m.form)) for m in morphemes])
            set_inner_tags(token, get_inner_tags(source))
    return copy

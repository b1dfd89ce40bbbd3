"""The language of a saved Doc, which its base forms depend on, and which spaCy doesn't save."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from spacy.tokens import Doc

from ...doc.building import neutral_vocab
from ...doc.store import storage
from ...lang.serbian.alphabet import to_latin, without_diacritics

_RECORD = "mrl_lang"
_UNKNOWN = ("", "xx", "mul")
_MULTEXT_NOUN = re.compile("N[cp][mfn][sp][ngdavli][yn]?")
_vocab_of = cache(neutral_vocab)


def note_language(doc: Doc, lang: str) -> None:
    if len(doc) and lang not in _UNKNOWN:
        storage.store(doc[0], _RECORD, lang)


def get_language(doc: Doc) -> str:
    """Empty if it is not known."""
    noted = storage.load_any(doc, _RECORD)
    return noted or ("" if doc.lang_ in _UNKNOWN else doc.lang_)


def in_own_language(doc: Doc, default: str = "") -> Doc:
    """The Doc or, if it was read with the vocabulary of another language, a copy."""
    lang = get_language(doc) or default
    return doc if lang in ("", doc.lang_) else Doc(_vocab_of(lang)).from_bytes(doc.to_bytes())


def guess_language(docs: Sequence[Doc]) -> str:
    """Serbian, which alone has rules of its own, shows in its tags or its letters. Else empty."""
    letters = Counter(char for doc in docs for char in doc.text if char.isalpha())
    own, foreign = 0, 0
    for letter, count in letters.items():
        if not without_diacritics(to_latin(letter)).isascii():
            foreign += count
        elif not letter.isascii():
            own += count
    has_tags = any(_MULTEXT_NOUN.fullmatch(token.tag_) for doc in docs for token in doc)
    is_serbian = 50 * foreign <= own and (has_tags or 100 * own > letters.total())
    return "sr" if is_serbian else ""

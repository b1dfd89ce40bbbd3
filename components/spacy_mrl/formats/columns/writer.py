"""Write a Doc's entities as one word a line, with its tag after a tab."""

from collections.abc import Sequence
from itertools import islice

from spacy.tokens import Doc

from ...doc.biose import split_nested
from ...doc.entities import word_tags
from ...doc.token_view import sentences
from ...doc.words import word_tokens
from ...errors import MrlError

# Each scheme's letters for a first, an inner, a last and an only word.
SCHEMES = {"iob1": "IIII", "iob2": "BIIB", "bioes": "BIES", "bmes": "BMES", "biluo": "BILU"}


def to_columns(doc: Doc, scheme: str) -> str:
    tags = word_tags(doc)
    if not all(tags):
        raise MrlError("it has words without entity tags, which columns can't show.")
    remaining = iter(tags)
    blocks = []
    for words in filter(None, map(word_tokens, sentences(doc))):
        own = _respell(list(islice(remaining, len(words))), scheme)
        rows = zip((" ".join(word.text.split()) for word in words), own, strict=True)
        blocks.append("".join(f"{word}\t{tag}\n" for word, tag in rows) + "\n")
    return "".join(blocks)


def _respell(tags: Sequence[str], scheme: str) -> list[str]:
    letters = dict(zip("BIES", SCHEMES[scheme], strict=True))
    spelt = []
    for previous, tag in zip(["O", *tags], tags, strict=False):
        if split_nested(tag) != [tag]:
            raise MrlError(f"the label {tag[2:]!r} could not be read back from columns.")
        # IOB1 marks a beginning only where it touches an entity of the same type.
        touches = scheme == "iob1" and tag[0] in "BS" and previous[1:] == tag[1:]
        spelt.append(("B" if touches else letters.get(tag[0], "O")) + tag[1:])
    return spelt

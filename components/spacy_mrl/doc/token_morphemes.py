"""Read and set the morphemes of a token."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Token

from ..characters import Normalised
from ..errors import MrlError
from ..word_caches import word_cache
from .morpheme import Analysis, Morpheme, make_morpheme, shift
from .offsets import align_forms
from .store.access import find_layer, open_layer
from .store.layer import expose, retag
from .words import Words, mark_as_word

_align = word_cache(align_forms)


def get_morphemes(token: Token) -> Analysis:
    """A token's morphemes: none for white space, or if it has not been analysed."""
    layer = find_layer(token)
    return expose(layer.analyses[token.i], token.idx) if layer else ()


def list_morphemes(doc: Doc) -> list[Analysis]:
    """The same for every token, in less time."""
    if (layer := find_layer(doc)) is None:
        return [()] * len(doc)
    return list(map(expose, layer.analyses, doc.to_array("IDX").tolist()))


def load_analyses(doc: Doc, words: Words) -> list[Analysis]:
    """The morphemes of all the words, with offsets from the start of their token."""
    if (layer := find_layer(doc)) is None:
        return [()] * len(words.indices)
    return [expose(layer.analyses[i]) for i in words.indices]


def has_morphemes(doc: Doc) -> bool:
    layer = find_layer(doc)
    return layer is not None and any(layer.analyses)


def set_morphemes(token: Token, morphemes: Iterable[Morpheme]) -> None:
    """This leaves the token's own attributes as they are."""
    own = tuple(map(Morpheme._make, morphemes))
    previous_end, token_end = token.idx, token.idx + len(token)
    for morpheme in own:
        if not previous_end <= morpheme.start_char <= morpheme.end_char <= token_end:
            raise MrlError(
                f"Morphemes must lie in order inside their token: expected offsets from "
                f"{previous_end} to {token_end} for {token.text!r}, got "
                f"{morpheme.start_char} to {morpheme.end_char} for {morpheme.form!r}."
            )
        previous_end = morpheme.end_char
    _store(token, shift(own, -token.idx))


def place_morphemes(token: Token, morphemes: Sequence[Morpheme]) -> None:
    """Set morphemes that have no offsets yet."""
    _store(token, locate(token.text, morphemes))


def locate(
    text: str, morphemes: Sequence[Morpheme], normalised: Normalised | None = None
) -> Analysis:
    """Give morphemes offsets from the start of their token, by finding their letters in it.

    `normalised` is the token as the model read it, if that is how the morphemes are spelt.
    """
    if len(morphemes) == 1:
        return (make_morpheme((*morphemes[0][:7], 0, len(text), *morphemes[0][9:])),)
    ranges = _align(normalised.text if normalised else text, tuple([m.form for m in morphemes]))
    if normalised:
        offsets = [0, *normalised.offsets[1:]]
        ranges = [(offsets[start], offsets[end]) for start, end in ranges]
    pairs = zip(morphemes, ranges, strict=True)
    return tuple([make_morpheme((*m[:7], *place, *m[9:])) for m, place in pairs])


def _store(token: Token, new: Analysis) -> None:
    analyses = open_layer(token).analyses
    old = analyses[token.i]
    # Nested entities hold only for the morphemes and outer tags that they were set with.
    if old and [(m.form, m.ent_tag) for m in expose(old)] == [(m.form, m.ent_tag) for m in new]:
        new = retag(new, [m.ent_tag for m in old])
    analyses[token.i] = new
    if new:
        mark_as_word(token)

"""Count what is wrong with gold annotation."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from .biose import ill_formed
from .entity_layers import get_entity_layers
from .morpheme import head_positions
from .token_morphemes import get_morphemes
from .token_view import sentences
from .trees import is_tree


def gold_trees(docs: Iterable[Doc]) -> Iterator[list[int | None]]:
    """The head positions of each sentence that has any."""
    for sentence in (sentence for doc in docs for sentence in sentences(doc)):
        morphemes = [morpheme for token in sentence for morpheme in get_morphemes(token)]
        if any(morpheme.head is not None for morpheme in morphemes):
            yield head_positions(morphemes)


def count_broken_trees(docs: Iterable[Doc]) -> int:
    """Those with a cycle, a missing head, or other than one root."""
    return sum(not is_tree(heads) for heads in gold_trees(docs))


def count_ill_formed(docs: Iterable[Doc]) -> int:
    """Layers of morpheme entity tags in which some tag is part of no whole span."""
    return sum(bool(ill_formed(layer)) for doc in docs for layer in get_entity_layers(doc))

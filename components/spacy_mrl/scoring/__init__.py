"""Scorers that treat our components, stock ones and gold data alike."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..doc.morpheme import has_morphemes
from .aligned import score_aligned
from .entities import score_entities, score_morpheme_entities
from .multiset import score_multiset

Scorer = Callable[..., dict[str, Any]]


def score_morphemes(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """References without morphemes are left out. If that is all of them, every score is None."""
    examples = [example for example in examples if has_morphemes(example.reference)]
    return score_multiset(examples) | score_aligned(examples) | score_morpheme_entities(examples)


@registry.scorers("spacy_mrl.morpheme_scorer.v1")
def make_morpheme_scorer() -> Scorer:
    return score_morphemes


@registry.scorers("spacy_mrl.entity_scorer.v1")
def make_entity_scorer() -> Scorer:
    return score_entities

"""Scorers that treat our components, stock ones and gold data alike."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.pipeline.dep_parser import parser_score
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.pipeline.morphologizer import morphologizer_score
from spacy.scorer import get_ner_prf
from spacy.training import Example
from spacy.util import registry

from ..doc.token_morphemes import has_morphemes
from .aligned import score_aligned
from .multiset import count_multiset, report, score_morpheme_entities

Scorer = Callable[..., dict[str, Any]]


def score_morphemes(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """References without morphemes are left out. If that is all of them, every score is None."""
    examples = [example for example in examples if has_morphemes(example.reference)]
    multiset = report(count_multiset(examples))
    return multiset | score_aligned(examples) | score_morpheme_entities(examples)


def score_entities(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Over tokens and, where the references have them, over morphemes."""
    examples = list(examples)
    segmented = [example for example in examples if has_morphemes(example.reference)]
    return get_ner_prf(examples) | (score_morpheme_entities(segmented) if segmented else {})


def score_trees(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    scores = score_aligned([example for example in examples if has_morphemes(example.reference)])
    return {key: scores[key] for key in ("aligned_uas_f", "aligned_las_f")}


def _score_by(scorers: list[Scorer], examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Ours go with spaCy's own for the token-level view, which `spacy evaluate` prints."""
    examples = list(examples)
    return {key: value for scorer in scorers for key, value in scorer(examples).items()}


@registry.scorers("spacy_mrl.parser_scorer.v1")
def make_parser_scorer() -> Scorer:
    return partial(_score_by, [score_trees, parser_score])


@registry.scorers("spacy_mrl.morpheme_scorer.v1")
def make_morpheme_scorer() -> Scorer:
    return partial(_score_by, [score_morphemes, morphologizer_score, lemmatizer_score, get_ner_prf])


@registry.scorers("spacy_mrl.entity_scorer.v1")
def make_entity_scorer() -> Scorer:
    return score_entities

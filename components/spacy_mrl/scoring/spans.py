"""Sentences and entities, matched by their letters, so that the tokens around them may differ."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..doc.token_view import sentences
from ..doc.words import letters, word_tokens
from .multiset import add_multisets, report

_Place = tuple[int, int, str]


def score_boundaries(examples: Sequence[Example]) -> dict[str, float | None]:
    def words(doc: Doc) -> Iterator[Span]:
        return (doc[token.i : token.i + 1] for token in word_tokens(doc))

    tokens, sents = (_count(examples, find)[""] for find in (words, sentences))
    return report({"token": tokens, "sents": sents})


def score_entity_spans(examples: Iterable[Example]) -> dict[str, Any]:
    by_type = count_entity_spans(examples)
    per_type = {label: by_type[label].to_dict() for label in sorted(by_type)}
    return report({"ents": sum(by_type.values(), PRFScore())}) | {"ents_per_type": per_type}


def count_entity_spans(examples: Iterable[Example]) -> dict[str, PRFScore]:
    """By type. Docs without gold entity tags are left out."""
    tagged = [example for example in examples if example.reference.has_annotation("ENT_IOB")]
    return _count(tagged, lambda doc: doc.ents)


def _count(
    examples: Iterable[Example], find: Callable[[Doc], Iterable[Span]]
) -> defaultdict[str, PRFScore]:
    scores: defaultdict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        sides = [_places(doc, find(doc)) for doc in (example.reference, example.predicted)]
        for label in {label for side in sides for _, _, label in side}:
            gold, found = ([place for place in side if place[2] == label] for side in sides)
            add_multisets(scores[label], gold, found)
    return scores


def _places(doc: Doc, spans: Iterable[Span]) -> list[_Place]:
    at = list(accumulate((len(letters(token)) for token in doc), initial=0))
    return [(at[s.start], at[s.end], s.label_) for s in spans if at[s.start] < at[s.end]]

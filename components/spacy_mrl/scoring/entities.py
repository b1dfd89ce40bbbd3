"""Entity F1, over tokens and over morphemes."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import PRFScore, get_ner_prf
from spacy.training import Example

from ..doc.biose import tags_to_spans
from ..doc.morpheme import Morpheme
from ..doc.token_view import analyses
from .counts import add_multisets, report


def score_entities(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """spaCy's own score of `doc.ents`: a mention is right if its tokens and its type are."""
    return get_ner_prf(examples)


def score_morpheme_entities(examples: Iterable[Example]) -> dict[str, float | None]:
    """As NEMO scores them: a mention is its Doc, its segment forms and its type.

    Docs without gold entity tags are left out.
    """
    score = PRFScore()
    for example in examples:
        gold, predicted = (
            [morpheme for _, morphemes in analyses(doc) for morpheme in morphemes]
            for doc in (example.reference, example.predicted)
        )
        if any(morpheme.ent_tag for morpheme in gold):
            add_multisets(score, _mentions(gold), _mentions(predicted))
    return report("morpheme_ents", score)


def _mentions(morphemes: list[Morpheme]) -> list[tuple[str, str]]:
    return [
        (" ".join(morpheme.form for morpheme in morphemes[start:end]), label)
        for start, end, label in tags_to_spans([morpheme.ent_tag for morpheme in morphemes])
    ]

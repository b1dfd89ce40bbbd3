"""Entity F1, over tokens and over morphemes."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from spacy.scorer import PRFScore, get_ner_prf
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.biose import tags_to_spans
from ..doc.entity_layers import get_inner_tags
from ..doc.token_view import analyses
from ..text.normalisation import shared_normaliser
from .counts import add_multisets, report_all

_Mention = tuple[str, str]


def score_token_entities(examples: Iterable[Example]) -> dict[str, Any]:
    """spaCy's own score of `doc.ents`: a mention is right if its tokens and its type are."""
    return get_ner_prf(examples)


def score_morpheme_entities(examples: Iterable[Example]) -> dict[str, float | None]:
    """As NEMO scores them: a mention is its Doc, its segment forms and its type.

    `morpheme_ents` are the outermost, `inner_ents` those inside them, and `nested_ents` both. Docs
    without gold entity tags are left out.
    """
    counts = count_morpheme_entities(examples)
    if not counts["inner_ents"].tp + counts["inner_ents"].fn:
        counts["inner_ents"] = counts["nested_ents"] = PRFScore()
    return report_all(counts)


def count_morpheme_entities(examples: Iterable[Example]) -> dict[str, PRFScore]:
    outer, inner, nested = PRFScore(), PRFScore(), PRFScore()
    for example in examples:
        if (gold := _mentions(example.reference)) is not None:
            found = _mentions(example.predicted) or ([], [])
            add_multisets(outer, gold[0], found[0])
            add_multisets(inner, gold[1], found[1])
            add_multisets(nested, gold[0] + gold[1], found[0] + found[1])
    return {"morpheme_ents": outer, "inner_ents": inner, "nested_ents": nested}


def _mentions(doc: Doc) -> tuple[list[_Mention], list[_Mention]] | None:
    """The outermost mentions and the inner ones, or None if the Doc has no entity tags."""
    forms, rows = [], []
    for token, morphemes in analyses(doc):
        for morpheme, inner in zip(morphemes, get_inner_tags(token) or [()], strict=True):
            forms.append(shared_normaliser(doc.lang_).word(morpheme.form))
            rows.append((morpheme.ent_tag, *inner))
    if not any(row[0] for row in rows):
        return None
    outermost, *others = (
        [(" ".join(forms[start:end]), label) for start, end, label in tags_to_spans(layer)]
        for layer in zip_longest(*rows, fillvalue="O")
    )
    return outermost, [mention for layer in others for mention in layer]

"""Accuracy and macro-F1, for texts that each have one category."""

from collections.abc import Sequence
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example


def likeliest_category(doc: Doc) -> str:
    return max(doc.cats, key=doc.cats.__getitem__, default="")


def score_categories(examples: Sequence[Example]) -> dict[str, Any]:
    labels = sorted({label for example in examples for label in example.reference.cats})
    scores = Scorer.score_cats(examples, "cats", labels=labels, multi_label=False)
    # With one gold and one predicted category a text, micro-averaged F1 is the accuracy.
    return {
        "cats_accuracy": scores["cats_micro_f"],
        "cats_macro_f": scores["cats_macro_f"],
        "cats_f_per_type": scores["cats_f_per_type"],
    }

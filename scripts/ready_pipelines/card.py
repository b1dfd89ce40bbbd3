"""A pipeline's model card. spaCy writes its README from the same meta."""

import time
from collections.abc import Mapping, Sequence
from typing import cast

from pydantic import JsonValue
from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.runtime.encoder.hub import split_revision
from spacy_mrl.scoring.corpora import PARAGRAPH, paragraphs, score_corpora
from spacy_mrl.studies.results.files import describe_machine
from spacy_mrl.studies.results.records import Distilled, Hardware

from .recipe import Recipe

LICENCE = "CC BY-SA 4.0"
"""It meets the terms of every CC BY and CC BY-SA source."""


def measure(nlp: Language, gold: Sequence[Doc], warm_up: Sequence[Doc]) -> dict[str, float]:
    """Scores from raw text and, as spaCy's own pipelines have, `speed` in tokens a second."""
    list(nlp.pipe(paragraphs(warm_up[:PARAGRAPH])))
    texts, start = paragraphs(gold), time.perf_counter()
    docs = list(nlp.pipe(texts))
    speed = sum(map(len, docs)) / (time.perf_counter() - start)
    scores = score_corpora(gold, docs)
    return {key: scores[key] for key in scores if key.endswith("_f")} | {"speed": speed}


def describe(
    recipe: Recipe,
    student: object,
    corpora: Mapping[str, str],
    data: Distilled,
    performance: Mapping[str, float],
) -> dict[str, JsonValue]:
    """`corpora` has the licence for each credit."""
    encoders = filter(None, [student.encoder, recipe.encoder])
    credits = {**corpora, **student.credits, **{e.model: e.licence for e in encoders}}
    hardware = cast(Hardware, describe_machine().hardware)
    notes = {
        "Data": (
            f"It learnt from {data.train.sentences - data.silver.sentences:,} sentences of gold "
            f"trees, and {data.silver.sentences:,} more whose missing labels are model-labelled, "
            f"by pipelines over {split_revision(recipe.encoder.model)[0]}."
        ),
        "Scores": (
            f"They are on {', '.join(part.file for part in recipe.test)}, as raw text in "
            f"paragraphs of {PARAGRAPH} sentences."
        ),
        "Speed": (
            f"{performance['speed']:,.0f} tokens a second on that text, after {PARAGRAPH} other "
            f"sentences, on {hardware.processor} with {hardware.cores} cores."
        ),
        "Limits": recipe.limits,
    }
    return {
        "description": student.description,
        "author": "The spacy-mrl project",
        "license": LICENCE,
        "sources": [
            {"name": f"{name} ({terms})", "license": terms} for name, terms in credits.items()
        ],
        "performance": dict(performance),
        "notes": "\n\n".join(f"### {title}\n\n{text}" for title, text in notes.items()),
    }

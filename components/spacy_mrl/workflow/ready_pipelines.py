"""Installed spaCy pipelines, as further baselines for entities."""

from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import UnavailableError
from ..files import json_sha256, signature
from ..report.results import items_path
from .corpora import corpus_path
from .metrics import metrics_path, write_metrics
from .presets import Model
from .runs import with_fold
from .scores import predict, score_examples, write_items
from .settings import Settings
from .steps import Step

if TYPE_CHECKING:
    from spacy.training import Example

_SYNONYMS = (("PER", "PERS", "PERSON"), ("LOC", "GPE", "LOCATION"), ("ORG", "ORGANIZATION"))


def pipeline_step(model: Model) -> Step:
    def check() -> dict[str, Any]:
        from ..pipeline.loading import is_pipeline, load_pipeline

        if not is_pipeline(model.source):
            remedy = f"Install it, as in: python -m spacy download {model.source}"
            raise UnavailableError(f"There is not a spaCy pipeline {model.source}.", remedy)
        nlp = load_pipeline(model.source)
        if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise UnavailableError(f"{model.source} finds no entities.", "Choose another pipeline.")
        weights = json_sha256(_files(model.source))
        return {"name": model.source, "revision": nlp.meta["version"], "weights": weights}

    return Step(f"{model.label}-pipeline", "assets", check, lambda: _files(model.source))


def ready_score_step(
    settings: Settings, task: str, fold: str, label: str, corpus: Step, pipeline: Step
) -> Step:
    name = settings.run_name(with_fold(task, fold), label, [0])

    def score() -> dict[str, Any]:
        from ..formats.docbin import read_docbin
        from ..pipeline.loading import load_pipeline

        nlp = load_pipeline(pipeline.facts["name"])
        gold = read_docbin(corpus_path(corpus.name, "test"), nlp.vocab)
        examples = predict(nlp, gold)
        content = {
            "encoder": None,
            "model": pipeline.facts,
            "baseline": True,
            "labels": _rename_entities(examples),
            "scores": score_examples(examples),
            "data": {**corpus.needs[0].facts, "splits": corpus.facts},
        }
        write_items(name, examples)
        write_metrics(name, settings, task, [0], content)
        return {}

    outputs = [metrics_path(name), items_path(metrics_path(name))]
    return Step(name, "score", score, lambda: None, [corpus, pipeline], outputs)


def _files(source: str) -> dict[str, str]:
    folder = Path(source)
    if not folder.is_dir():
        spec = find_spec(source) if source.isidentifier() else None
        if not spec or not spec.origin:
            return {}
        folder = Path(spec.origin).parent
    return signature(folder)


def _rename_entities(examples: Sequence["Example"]) -> dict[str, str]:
    """Give the predictions the corpus's labels. Returns the changes: "" is a type it lacks."""
    from spacy.tokens import Span

    known = {span.label_ for example in examples for span in example.reference.ents}
    found = {span.label_ for example in examples for span in example.predicted.ents}
    changes = {label: _synonym(label, known) for label in sorted(found - known)}
    for doc in (example.predicted for example in examples):
        spans = ((span, changes.get(span.label_, span.label_)) for span in doc.ents)
        doc.set_ents([Span(doc, span.start, span.end, label) for span, label in spans if label])
    return changes


def _synonym(label: str, known: Collection[str]) -> str:
    names = next((names for names in _SYNONYMS if label.upper() in names), (label.upper(),))
    return next((name for name in names if name in known), "")

"""Score a trained pipeline on its task's whole test set, from gold tokens and sentences."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats.json_lines import write_json_lines
from ..report.results import items_path
from .corpora import corpus_path
from .metrics import metrics_path, write_metrics
from .project_files import VECTOR_CACHE
from .runs import Run
from .steps import Step

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.training import Example

_BATCH_DOCS = 512


def score_step(run: Run, training: Step) -> Step:
    def score() -> dict[str, Any]:
        from ..scoring import score_entities

        examples, oracle = _run_pipeline(run.model_path, corpus_path(run.corpus.name, "test"))
        content = {
            "encoder": run.encoder.facts if run.encoder else None,
            "scores": score_examples(examples)
            | _as_oracle(score_entities(oracle) if oracle else {}),
            "training": training.facts,
            "data": {**run.corpus.needs[0].facts, "splits": run.corpus.facts},
        }
        if run.silver:
            content["distilled"] = run.silver.facts
        write_items(run.name, examples, oracle)
        write_metrics(run.name, run.settings, run.task, [run.seed], content)
        return {}

    outputs = [metrics_path(run.name), items_path(metrics_path(run.name))]
    return Step(run.name, "score", score, lambda: None, [training], outputs)


def write_items(name: str, examples: Sequence["Example"], oracle: Sequence["Example"] = ()) -> None:
    """Each sentence's counts and errors."""
    from ..scoring.items import count_example
    from ..scoring.mistakes import list_errors

    items = (
        {
            "text": example.reference.text,
            "counts": count_example(example) | _as_oracle(count_example(best) if best else {}),
            "errors": list(list_errors(example.reference, example.predicted)),
        }
        for example, best in zip_longest(examples, oracle)
    )
    write_json_lines(items_path(metrics_path(name)), items)


def _as_oracle(values: dict[str, Any]) -> dict[str, Any]:
    return {f"oracle_{key}": value for key, value in values.items() if "ents" in key}


def _run_pipeline(model: Path, corpus: Path) -> tuple[list["Example"], list["Example"]]:
    """One that tags the entities of segments is run on the gold segments too, as an oracle."""
    import spacy

    from ..formats.docbin import read_docbin
    from ..pipeline.encoder import Encoder
    from ..pipeline.morphemes import MorphemeExtractor
    from ..pipeline.ner import MorphemeEntityTagger

    nlp = spacy.load(model)
    gold = read_docbin(corpus, nlp.vocab)
    for _, component in nlp.pipeline:
        if isinstance(component, Encoder):
            component.use_cache(VECTOR_CACHE)
    examples, oracle = predict(nlp, gold), []
    if any(isinstance(component, MorphemeEntityTagger) for _, component in nlp.pipeline):
        segmenters = [name for name, pipe in nlp.pipeline if isinstance(pipe, MorphemeExtractor)]
        with nlp.select_pipes(disable=segmenters):
            oracle = predict(nlp, gold, segments=True)
    return examples, oracle


def predict(nlp: "Language", gold: Sequence["Doc"], *, segments: bool = False) -> list["Example"]:
    from ..formats.docbin import gold_token_example

    examples = [gold_token_example(doc, sentences=True, segments=segments) for doc in gold]
    docs = nlp.pipe((example.predicted for example in examples), batch_size=_BATCH_DOCS)
    for example, doc in zip(examples, docs, strict=True):
        example.predicted = doc
    return examples


def score_examples(examples: Sequence["Example"]) -> dict[str, Any]:
    """The same scorers for every pipeline, whatever scorers its components have."""
    from spacy.scorer import Scorer

    from ..doc.morpheme import has_morphemes
    from ..doc.words import word_tokens
    from ..scoring import score_entities, score_morphemes
    from ..scoring.categories import score_categories
    from ..scoring.corpora import without_unannotated

    if any(example.reference.cats for example in examples):
        return score_categories(examples)
    scores = score_entities(examples)
    if any(has_morphemes(example.reference) for example in examples):
        scores |= score_morphemes(examples)
        for attribute in ("pos", "tag"):
            scores |= Scorer.score_token_attr(examples, attribute)
        if not all(word.pos for example in examples for word in word_tokens(example.reference)):
            scores["pos_acc"] = None  # only the few tags that are also universal would count
    return without_unannotated(scores, examples)

"""Score a trained pipeline on its task's whole test set, from gold tokens."""

from pathlib import Path
from typing import Any

from .corpora import corpus_path
from .metrics import metrics_path, write_metrics
from .settings import VECTOR_CACHE, Settings
from .steps import Step
from .training import model_path

# A pipeline that doesn't predict an attribute has no score for it, which is not a score of 0.
_KEYS_THAT_NEED = {
    "lemma": ("lemma",),
    "tag": ("xpos", "alltags", "tag_acc"),
    "pos": ("_pos_", "upos", "pos_acc", "feats", "alltags"),
}


def score_step(settings: Settings, task: str, training: Step) -> Step:
    corpus, *encoder = training.needs

    def score() -> dict[str, Any]:
        content = {
            "encoder": encoder[0].facts if encoder else None,
            "scores": score_pipeline(model_path(training.name), corpus_path(task, "test")),
            "training": training.facts,
            "data": {**corpus.needs[0].facts, "splits": corpus.facts},
        }
        write_metrics(training.name, settings, task, content)
        return {}

    outputs = [metrics_path(training.name)]
    return Step(training.name, "score", score, lambda: None, needs=[training], outputs=outputs)


def score_pipeline(model: Path, corpus: Path) -> dict[str, Any]:
    """The same scorers for every pipeline, whatever scorers its components have."""
    import spacy
    from spacy.scorer import Scorer

    from ..doc.morpheme import has_morphemes
    from ..doc.token_view import analyses
    from ..formats.docbin import gold_token_example, read_docbin
    from ..pipeline.encoder import Encoder
    from ..scoring import score_entities, score_morphemes

    nlp = spacy.load(model)
    gold = read_docbin(corpus, nlp.vocab)
    for _, component in nlp.pipeline:
        if isinstance(component, Encoder):
            component.use_cache(VECTOR_CACHE)
            component.fill_cache(gold)
    examples = [gold_token_example(doc) for doc in gold]
    predicted = list(nlp.pipe(example.predicted for example in examples))
    scores = score_entities(examples)
    if any(map(has_morphemes, gold)):
        scores |= score_morphemes(examples)
        for attribute in ("pos", "tag"):
            scores |= Scorer.score_token_attr(examples, attribute)
    morphemes = [m for doc in predicted for _, analysis in analyses(doc) for m in analysis]
    for field, words in _KEYS_THAT_NEED.items():
        if not any(getattr(morpheme, field) for morpheme in morphemes):
            scores |= {key: None for key in scores if any(word in key for word in words)}
    return scores

"""Steps that end in a result in metrics/: scores on a task's whole test set, and their means."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ....formats.docbin import gold_token_example, read_docbin
from ....pipeline.encoder import Encoder
from ....pipeline.loading import load_pipeline
from ....pipeline.morphemes import MorphemeExtractor
from ....pipeline.ner import MorphemeEntityTagger
from ....scoring import score_entities
from ....scoring.corpora import paragraphs, score_corpora
from ....scoring.items import count_example
from ...results.files import read_result, write_result
from ...results.items import SentenceItem, items_path, write_items
from ...results.kinds import CorpusResult, Header, MeanResult
from ...results.mistakes import list_errors
from ...results.records import Scores
from ..project import METRICS, VECTOR_CACHE
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .checkpoints import FindPipeline
from .convert import ConvertCorpus
from .train import TrainPipeline

Value = TypeVar("Value")
Scorer = Callable[[Sequence[Example]], Scores]

_BATCH_DOCS = 512
_SYNONYMS = (("PER", "PERS", "PERSON"), ("LOC", "GPE", "LOCATION"), ("ORG", "ORGANIZATION"))


@dataclass(eq=False)
class ResultStep(Step[None]):
    earliest_stage = Stage.SCORE

    header: Header = field(compare=False)

    @property
    def path(self) -> Path:
        return METRICS / f"{self.name}.json"

    @property
    def outputs(self) -> list[Path]:
        return [self.path, items_path(self.path)]


@dataclass(eq=False)
class Average(ResultStep):
    """The mean and spread of a system's scores over seeds and splits."""

    code = ("studies/results",)

    runs: list[ResultStep]

    def work(self) -> None:
        results = [read_result(run.path) for run in self.runs]
        write_result(self.path, MeanResult.of([r.name for r in self.runs], results), self.header)


@dataclass(eq=False)
class ScoreTrained(ResultStep):
    """From gold tokens and sentences."""

    code = (*MODEL_CODE, "studies/results")

    training: TrainPipeline
    score: Scorer
    from_raw_text: bool = False
    """Whether to score it on plain paragraphs too."""

    def work(self) -> None:
        training = self.training
        nlp = load_with_cache(training.model)
        gold = read_docbin(training.corpus.path("test"), nlp.vocab)
        examples, oracle = predict_on_gold_tokens(nlp, gold), predict_as_oracle(nlp, gold)
        result = CorpusResult(
            encoder=training.encoder.facts if training.encoder else None,
            scores=self.score(examples) | _as_oracle(score_entities(oracle) if oracle else {}),
            training=training.facts,
            data=training.corpus.describe(),
        )
        if self.from_raw_text:
            result.scores |= _score_raw_text(nlp, gold)
        if training.silver:
            result.distilled = training.silver.facts
        _write_items(self.path, examples, oracle)
        write_result(self.path, result, self.header)


@dataclass(eq=False)
class ScoreReady(ResultStep):
    """The entities of an installed pipeline, as it is."""

    code = ScoreTrained.code

    pipeline: FindPipeline
    corpus: ConvertCorpus
    score: Scorer

    def work(self) -> None:
        nlp = load_pipeline(self.pipeline.source)
        examples = predict_on_gold_tokens(nlp, read_docbin(self.corpus.path("test"), nlp.vocab))
        result = CorpusResult(
            encoder=None,
            model=self.pipeline.facts,
            labels=_rename_entities(examples),
            scores=self.score(examples),
            data=self.corpus.describe(),
        )
        _write_items(self.path, examples)
        write_result(self.path, result, self.header)


def _write_items(path: Path, examples: Sequence[Example], oracle: Sequence[Example] = ()) -> None:
    items = (
        SentenceItem(
            text=example.reference.text,
            counts=count_example(example) | _as_oracle(count_example(best) if best else {}),
            errors=list(list_errors(example.reference, example.predicted)),
        )
        for example, best in zip_longest(examples, oracle)
    )
    write_items(path, items)


def _as_oracle(values: dict[str, Value]) -> dict[str, Value]:
    return {f"oracle_{key}": value for key, value in values.items() if "ents" in key}


def load_with_cache(model: str | Path) -> Language:
    """Its encoders share the vectors that the project has cached."""
    nlp = spacy.load(model)
    for _, component in nlp.pipeline:
        if isinstance(component, Encoder):
            component.use_cache(VECTOR_CACHE)
    return nlp


def _score_raw_text(nlp: Language, gold: Sequence[Doc]) -> Scores:
    if not any("token.is_sent_start" in nlp.get_pipe_meta(n).assigns for n in nlp.pipe_names):
        nlp.add_pipe("sentencizer")  # as a stock pipeline would have
    scores = score_corpora(gold, nlp.pipe(paragraphs(gold)))
    return {f"raw_{key}": score for key, score in scores.items() if key.endswith("_f")}


def predict_as_oracle(nlp: Language, gold: Sequence[Doc]) -> list[Example]:
    """On the gold segments, if the pipeline tags the entities of segments."""
    if not any(isinstance(component, MorphemeEntityTagger) for _, component in nlp.pipeline):
        return []
    segmenters = [name for name, pipe in nlp.pipeline if isinstance(pipe, MorphemeExtractor)]
    with nlp.select_pipes(disable=segmenters):
        return predict_on_gold_tokens(nlp, gold, segments=True)


def predict_on_gold_tokens(
    nlp: Language, gold: Sequence[Doc], *, segments: bool = False
) -> list[Example]:
    examples = [gold_token_example(doc, sentences=True, segments=segments) for doc in gold]
    docs = nlp.pipe((example.predicted for example in examples), batch_size=_BATCH_DOCS)
    for example, doc in zip(examples, docs, strict=True):
        example.predicted = doc
    return examples


def _rename_entities(examples: Sequence[Example]) -> dict[str, str]:
    """Give the predictions the corpus's labels. Returns the changes: "" is a type it lacks."""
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

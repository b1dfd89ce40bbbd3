"""A recogniser for Microsoft Presidio, which finds what `spacy_mrl.redact` hides."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc

from .annotate.redaction.document import find_details
from .annotate.redaction.kinds import EMAIL, HANDLE, ID_NUMBER, LINK, PHONE, choose_kinds
from .extras import needing
from .names.mentions import PERSON, PLACE
from .pipeline.loading import load_pipeline

with needing("presidio", "spacy_mrl.presidio"):
    from presidio_analyzer import (
        AnalyzerEngine,
        EntityRecognizer,
        RecognizerRegistry,
        RecognizerResult,
    )
    from presidio_analyzer.nlp_engine import NerModelConfiguration, NlpArtifacts, SpacyNlpEngine

__all__ = ["MrlRecognizer", "make_analyzer"]

_ENTITIES = {
    PERSON: "PERSON",
    PLACE: "LOCATION",
    "ORG": "ORGANIZATION",
    EMAIL: "EMAIL_ADDRESS",
    PHONE: "PHONE_NUMBER",
    ID_NUMBER: "NATIONAL_ID",
    HANDLE: "HANDLE",
    LINK: "URL",
}
"""Presidio's name for each kind. Any other keeps its label."""


class MrlRecognizer(EntityRecognizer):
    """Its results leave out a name's prefixes, and their scores are our confidences."""

    def __init__(self, nlp: Language | str, *, labels: Iterable[str] | None = None) -> None:
        """`nlp` is a pipeline or its name. `labels` are as for `spacy_mrl.redact`."""
        self.nlp = load_pipeline(nlp) if isinstance(nlp, str) else nlp
        self._kinds = choose_kinds(labels, _list_labels(self.nlp))
        entities = sorted(_ENTITIES.get(kind, kind) for kind in {*self._kinds, LINK})
        super().__init__(entities, supported_language=self.nlp.lang or "")

    def load(self) -> None:
        """The pipeline is loaded already."""

    def analyze(
        self, text: str, entities: list[str], nlp_artifacts: NlpArtifacts | None = None
    ) -> list[RecognizerResult]:
        doc = nlp_artifacts and nlp_artifacts.tokens
        if not (isinstance(doc, Doc) and doc.vocab is self.nlp.vocab and doc.text == text):
            doc = self.nlp(text)
        metadata = {
            RecognizerResult.RECOGNIZER_NAME_KEY: self.name,
            RecognizerResult.RECOGNIZER_IDENTIFIER_KEY: self.id,
        }
        return [
            RecognizerResult(
                _ENTITIES.get(kind, kind), start, end, confidence, None, dict(metadata)
            )
            for start, end, kind, confidence, *_ in find_details(doc, self._kinds)
            if not entities or _ENTITIES.get(kind, kind) in entities
        ]


def make_analyzer(
    *pipelines: Language | str, labels: Iterable[str] | None = None
) -> AnalyzerEngine:
    """With a recogniser for each pipeline's language, and no other. It downloads nothing."""
    recognizers = [MrlRecognizer(nlp, labels=labels and list(labels)) for nlp in pipelines]
    by_language = {own.supported_language: own.nlp for own in recognizers}
    ignored = [label for nlp in by_language.values() for label in _list_labels(nlp)]
    engine = SpacyNlpEngine(ner_model_configuration=NerModelConfiguration(labels_to_ignore=ignored))
    engine.nlp, languages = by_language, list(by_language)
    registry = RecognizerRegistry(recognizers, supported_languages=languages)
    return AnalyzerEngine(registry, engine, supported_languages=languages)


def _list_labels(nlp: Language) -> set[str]:
    return {label for labels in nlp.pipe_labels.values() for label in labels}

"""The systems that the NER probe scores: spaCy pipelines, and ready checkpoints."""

import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import spacy
from spacy.tokens import Token

from ....doc.biose import tags_to_spans
from ....doc.words import word_tokens
from ....errors import MrlError
from ....files import json_sha256, signature
from ....formats.docbin import read_docbin
from ....lang.serbian.alphabet import lookup_form
from ....pipeline.loading import load_pipeline
from ....pipeline.network_pipe import NetworkPipe
from ....pipeline.pretrained_ner import (
    DEFAULT_WINDOW,
    PretrainedEntityTagger,
    tag_names,
    tag_wordpieces,
)
from ....text.normalisation import sentence_key
from ....training.encoder.checkpoint import TorchCheckpoint
from ...results.records import ModelInfo
from ..driver import describe_checkpoint
from ..names.probe import TrainingData
from .analysis import PERSON_LABELS, Entity

Answer = dict[str, list[Entity]]
"""A text's entities, by each decoding."""


class PipelineTagger:
    def __init__(self, source: str) -> None:
        self._nlp = load_pipeline(source)
        _keep_script(self._nlp)
        self.model = describe_pipeline(source, self._nlp)

    def trained_on(self) -> TrainingData:
        return read_training_data(self.model.name, self._nlp)

    def tag(self, texts: Sequence[str]) -> list[Answer]:
        return [
            {"": [Entity(span.start_char, span.end_char, span.label_) for span in doc.ents]}
            for doc in self._nlp.pipe(texts)
        ]


class CheckpointTagger:
    """Reads a word's label off its first wordpiece, as in training, or a label off every one."""

    def __init__(self, source: str) -> None:
        self._checkpoint = TorchCheckpoint(source, "token-classification")
        self._tokenizer = spacy.blank("sr").tokenizer
        self.model = describe_checkpoint(source, self._checkpoint)
        labels = {tag[2:].upper() for tag in tag_names(self._checkpoint).values()}
        if labels.isdisjoint(PERSON_LABELS):
            raise MrlError(f"{source} has none of the labels {', '.join(PERSON_LABELS)}.")

    def trained_on(self) -> TrainingData:
        return TrainingData()

    def tag(self, texts: Sequence[str]) -> list[Answer]:
        chunks = [word_tokens(self._tokenizer(text)) for text in texts]
        words = [[token.text for token in tokens] for tokens in chunks]
        answers = []
        for tokens, tags in zip(
            chunks, tag_wordpieces(self._checkpoint, words, DEFAULT_WINDOW), strict=True
        ):
            whole = [(token.idx, token.idx + len(token)) for token in tokens]
            wordpieces = [place for token in tokens for place in self._wordpiece_places(token)]
            answers.append(
                {
                    "first": _entities([word[0].tag for word in tags], whole),
                    "every": _entities([own.tag for word in tags for own in word], wordpieces),
                }
            )
        return answers

    def _wordpiece_places(self, token: Token) -> list[tuple[int, int]]:
        offsets = self._checkpoint.tokenizer(
            f" {token.text}",
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
            verbose=False,
        )["offset_mapping"]
        inner = [token.idx + max(start - 1, 0) for start, _ in offsets[1:]]
        return list(pairwise([token.idx, *inner, token.idx + len(token)]))


Tagger = PipelineTagger | CheckpointTagger


def describe_pipeline(source: str, nlp: spacy.Language) -> ModelInfo:
    return ModelInfo(name=source, weights=json_sha256(signature(Path(nlp.path or source))))


def read_training_data(source: str, nlp: spacy.Language) -> TrainingData:
    """From the corpus that a pipeline's config names."""
    if not (path := nlp.config.get("paths", {}).get("train")):
        return TrainingData()
    # The path is from where it was trained: here, or the project that holds the pipeline.
    folders = [Path(), *Path(nlp.path or ".").resolve().parents]
    if not (corpus := next((f / path for f in folders if (f / path).is_file()), None)):
        warnings.warn(
            f"Can't find {path}, which {source} was trained on. Make sure that the probe's "
            "sentences are not in it.",
            stacklevel=2,
        )
        return TrainingData()
    docs = read_docbin(corpus, nlp.vocab)
    parts = (s for d in docs for s in (d.sents if d.has_annotation("SENT_START") else [d]))
    return TrainingData(
        frozenset(sentence_key(part.text) for part in parts),
        frozenset(lookup_form(entity.text) for doc in docs for entity in doc.ents),
    )


def _keep_script(nlp: spacy.Language) -> None:
    """The probe chooses the script, so our components must not transliterate it back."""
    for _, component in nlp.components:
        if isinstance(component, NetworkPipe):
            reference = component.cfg["encoder"] or {}
            reference["folding"] = reference.get("folding") and reference["folding"] | {"lang": ""}
        elif isinstance(component, PretrainedEntityTagger) and component.normalisation:
            component.normalisation = component.normalisation | {"lang": ""}


def _entities(tags: Sequence[str], places: Sequence[tuple[int, int]]) -> list[Entity]:
    spans = (Entity(places[a][0], places[b - 1][1], label) for a, b, label in tags_to_spans(tags))
    return [entity for entity in spans if entity.start < entity.end]

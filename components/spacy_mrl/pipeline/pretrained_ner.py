"""`mrl_pretrained_ner`: entities from a ready token-classification checkpoint."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..doc.biose import tags_to_spans, to_biose
from ..doc.entities import add_entities, word_spans
from ..doc.store.chances import MENTIONS, Chance, note_chances
from ..doc.words import word_tokens
from ..errors import MrlError
from ..runtime.encoder import RuntimeName
from ..runtime.windows import check_window
from ..text.normalisation import describe_normalisation, load_normaliser
from .checkpoint_pipe import CheckpointPipe

if TYPE_CHECKING:
    from ..runtime.encoder.checkpoint import Checkpoint

# Taggers are tuned on sentences, and miss entities far into a longer input.
DEFAULT_WINDOW = 128


class Choice(NamedTuple):
    tag: str
    probability: float


@Language.factory(
    "mrl_pretrained_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": "",
        "window": DEFAULT_WINDOW,
        "normalize": True,
        "overwrite": False,
        "runtime": "onnx",
        "scorer": {"@scorers": "spacy_mrl.entity_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_pretrained_ner(
    nlp: Language,
    name: str,
    model: str,
    window: int,
    normalize: bool,
    overwrite: bool,
    runtime: RuntimeName,
    scorer: Callable | None,
) -> "PretrainedEntityTagger":
    normalisation = describe_normalisation(nlp.lang or "") if normalize else None
    return PretrainedEntityTagger(name, model, window, normalisation, overwrite, runtime, scorer)


class PretrainedEntityTagger(CheckpointPipe):
    """Labels each whole word from its first wordpiece, so no entity ends inside a word."""

    head = "token-classification"

    def __init__(
        self,
        name: str,
        model: str,
        window: int,
        normalisation: dict[str, Any] | None,
        overwrite: bool,
        runtime: RuntimeName,
        scorer: Callable | None,
    ) -> None:
        super().__init__(name, model, runtime)
        self.window = check_window(window)
        self.normalisation = normalisation
        self.overwrite = overwrite
        self.scorer = scorer

    def predict(self, docs: list[Doc]) -> list[list[Choice]]:
        normalise = load_normaliser(self.normalisation).word
        chunks = [[normalise(token.text) for token in word_tokens(doc)] for doc in docs]
        tagged = tag_wordpieces(self.checkpoint, chunks, self.window)
        return [[choices[0] for choices in words] for words in tagged]

    def set_annotations(self, docs: list[Doc], predictions: list[list[Choice]]) -> None:
        for doc, choices in zip(docs, predictions, strict=True):
            found = tags_to_spans([choice.tag for choice in choices])
            add_entities(doc, spans := word_spans(doc, found), overwrite=self.overwrite)
            products = (math.prod(own.probability for own in choices[a:b]) for a, b, _ in found)
            chances = (
                Chance(span.start_char, span.end_char, span.label_, product)
                for span, product in zip(spans, products, strict=True)
            )
            note_chances(doc, doc.text, MENTIONS, chances)


def tag_wordpieces(
    checkpoint: "Checkpoint", chunks: Sequence[Sequence[str]], window: int
) -> list[list[list[Choice]]]:
    """For each word of each chunk, a BIOSE tag for each of its wordpieces."""
    names = tag_names(checkpoint)
    choices: list[list[list[Choice]]] = [[[] for _ in chunk] for chunk in chunks]
    for i, owners, logits in checkpoint.read_words(chunks, checkpoint.reader(), window):
        scores = logits[:, 0]
        chances = numpy.exp(scores.max(axis=1) - numpy.logaddexp.reduce(scores, axis=1)).tolist()
        for word, best, chance in zip(owners, scores.argmax(axis=1).tolist(), chances, strict=True):
            choices[i][word].append(Choice(names[best], chance))
    return choices


def tag_names(checkpoint: "Checkpoint") -> dict[int, str]:
    names = checkpoint.config.id2label
    if "O" not in names.values():
        raise MrlError(
            f"{checkpoint.name} doesn't name its entity tags: expected labels "
            f"such as O and B-PER in its config's id2label, got {list(names.values())[:5]}."
        )
    # A checkpoint with bare labels marks only the inside of an entity.
    return {i: to_biose(name) or f"I-{name}" for i, name in names.items()}

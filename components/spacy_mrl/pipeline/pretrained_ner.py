"""`mrl_pretrained_ner`: entities from a ready token-classification checkpoint."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.biose import TagSpan, tags_to_spans
from ..doc.entities import add_entities, word_spans
from ..doc.words import word_tokens
from ..runtime.encoder import RuntimeName
from ..runtime.encoder.wordpiece_tags import DEFAULT_WINDOW, tag_wordpieces
from ..runtime.windows import check_window
from ..text.normalisation import describe_normalisation, load_normaliser
from .checkpoint_pipe import CheckpointPipe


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
    return PretrainedEntityTagger(
        name,
        model=model,
        window=window,
        normalisation=normalisation,
        overwrite=overwrite,
        scorer=scorer,
        runtime=runtime,
    )


class PretrainedEntityTagger(CheckpointPipe):
    """Labels each whole word from its first wordpiece, so no entity ends inside a word."""

    head = "token-classification"

    def __init__(
        self,
        name: str,
        *,
        model: str,
        window: int,
        normalisation: dict[str, Any] | None,
        overwrite: bool,
        scorer: Callable | None,
        runtime: RuntimeName = "onnx",
    ) -> None:
        super().__init__(name, model, runtime)
        self.window = check_window(window)
        self.normalisation = normalisation
        self.overwrite = overwrite
        self.scorer = scorer

    def predict(self, docs: list[Doc]) -> list[list[TagSpan]]:
        normalise = load_normaliser(self.normalisation).word
        chunks = [[normalise(token.text) for token in word_tokens(doc)] for doc in docs]
        tagged = tag_wordpieces(self.checkpoint, chunks, self.window)
        return [tags_to_spans([tags[0] for tags in words]) for words in tagged]

    def set_annotations(self, docs: list[Doc], predictions: list[list[TagSpan]]) -> None:
        for doc, spans in zip(docs, predictions, strict=True):
            add_entities(doc, word_spans(doc, spans), overwrite=self.overwrite)

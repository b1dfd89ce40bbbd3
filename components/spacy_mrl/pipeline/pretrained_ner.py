"""`mrl_pretrained_ner`: entities from a ready token-classification checkpoint."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.biose import TagSpan, tags_to_spans, to_biose
from ..doc.entities import add_entities, word_spans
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

    def predict(self, docs: list[Doc]) -> list[list[TagSpan]]:
        normalise = load_normaliser(self.normalisation).word
        chunks = [[normalise(token.text) for token in word_tokens(doc)] for doc in docs]
        tagged = tag_wordpieces(self.checkpoint, chunks, self.window)
        return [tags_to_spans([tags[0] for tags in words]) for words in tagged]

    def set_annotations(self, docs: list[Doc], predictions: list[list[TagSpan]]) -> None:
        for doc, spans in zip(docs, predictions, strict=True):
            add_entities(doc, word_spans(doc, spans), overwrite=self.overwrite)


def tag_wordpieces(
    checkpoint: "Checkpoint", chunks: Sequence[Sequence[str]], window: int
) -> list[list[list[str]]]:
    """For each word of each chunk, a BIOSE tag for each of its wordpieces."""
    names = tag_names(checkpoint)
    tags: list[list[list[str]]] = [[[] for _ in chunk] for chunk in chunks]
    for i, owners, logits in checkpoint.read_words(chunks, checkpoint.reader(), window):
        for word, best in zip(owners.tolist(), logits[:, 0].argmax(axis=1).tolist(), strict=True):
            tags[i][word].append(names[best])
    return tags


def tag_names(checkpoint: "Checkpoint") -> dict[int, str]:
    names = checkpoint.config.id2label
    if "O" not in names.values():
        raise MrlError(
            f"{checkpoint.name} doesn't name its entity tags: expected labels "
            f"such as O and B-PER in its config's id2label, got {list(names.values())[:5]}."
        )
    # A checkpoint with bare labels marks only the inside of an entity.
    return {i: to_biose(name) or f"I-{name}" for i, name in names.items()}

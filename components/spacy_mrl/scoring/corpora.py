"""Score one annotated corpus against another with the same text, however each is divided."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.token_morphemes import has_morphemes
from ..doc.token_view import analyses
from ..doc.words import letters, word_tokens
from ..errors import MrlError
from . import score_entities, score_morphemes
from .spans import score_boundaries, score_entity_spans

PARAGRAPH = 10
"""Sentences."""

# An attribute that a pipeline or a corpus lacks has no score, which is not a score of 0.
_KEYS_THAT_NEED = {
    "lemma": ("lemma",),
    "tag": ("xpos", "alltags", "tag_acc"),
    "pos": ("_pos_", "upos", "pos_acc", "feats", "alltags"),
}


def paragraphs(sentences: Sequence[Doc]) -> list[str]:
    """A corpus as raw text."""
    groups = (sentences[i : i + PARAGRAPH] for i in range(0, len(sentences), PARAGRAPH))
    return [" ".join(doc.text for doc in group) for group in groups]


def score_corpora(gold: Iterable[Doc], predicted: Iterable[Doc]) -> dict[str, Any]:
    """Every score that both sides have the annotation for. The Docs must share a vocabulary."""
    examples = list(pair_docs(gold, predicted))
    scores: dict[str, Any] = score_boundaries(examples)
    has_entities = any(example.predicted.has_annotation("ENT_IOB") for example in examples)
    if has_entities:
        scores |= score_entity_spans(examples)
    if any(has_morphemes(example.predicted) for example in examples):
        scores |= without_unannotated(score_morphemes(examples), examples)
    return {
        key: value
        for key, value in scores.items()
        if value not in (None, {}) and (has_entities or "ents_" not in key.removeprefix("sents"))
    }


def without_unannotated(scores: dict[str, Any], examples: Sequence[Example]) -> dict[str, Any]:
    for docs in ([eg.predicted for eg in examples], [eg.reference for eg in examples]):
        morphemes = [m for doc in docs for _, analysis in analyses(doc) for m in analysis]
        for field, words in _KEYS_THAT_NEED.items():
            if not any(getattr(morpheme, field) for morpheme in morphemes):
                scores = scores | {key: None for key in scores if any(w in key for w in words)}
    return scores


def pair_docs(gold: Iterable[Doc], predicted: Iterable[Doc]) -> Iterator[Example]:
    """Join Docs on each side until both end at the same letter."""
    streams = [(doc for doc in docs if any(map(letters, doc))) for docs in (gold, predicted)]
    held: tuple[list[Doc], list[Doc]] = ([], [])
    # The letters of each side that the other has not yet matched.
    ahead = ["", ""]
    counts = [0, 0]
    while True:
        side = 1 if ahead[0] else 0
        doc = next(streams[side], None)
        if doc is None:
            if ahead[1 - side]:
                raise _mismatch(ahead, counts)
            if (doc := next(streams[side := 1], None)) is None:
                return
        held[side].append(doc)
        counts[side] += 1
        ahead[side] = "".join(map(letters, doc))
        differing = (i for i, (a, b) in enumerate(zip(*ahead, strict=False)) if a != b)
        shared = next(differing, min(map(len, ahead)))
        ahead = [text[shared:] for text in ahead]
        if all(ahead):
            raise _mismatch(ahead, counts)
        if not any(ahead):
            yield Example(_join(held[1]), _join(held[0]))
            held = ([], [])


def _join(docs: list[Doc]) -> Doc:
    return docs[0] if len(docs) == 1 else Doc.from_docs(docs)


def _mismatch(ahead: Sequence[str], counts: Sequence[int]) -> MrlError:
    gold, predicted = (
        f"has {text[:20]!r} in sentence {count:,}" if text else "has ended"
        for text, count in zip(ahead, counts, strict=True)
    )
    return MrlError(
        f"The texts differ: the gold file {gold}, where the predicted one {predicted}. "
        "Both must hold the same text, in the same order."
    )


def score_gold_tokens(examples: Sequence[Example]) -> dict[str, Any]:
    """The same scorers for every pipeline, whatever scorers its components have."""
    scores = score_entities(examples)
    if any(has_morphemes(example.reference) for example in examples):
        scores |= score_morphemes(examples)
        for attribute in ("pos", "tag"):
            scores |= Scorer.score_token_attr(examples, attribute)
        if not all(word.pos for example in examples for word in word_tokens(example.reference)):
            scores["pos_acc"] = None  # only the few tags that are also universal would count
    return without_unannotated(scores, examples)

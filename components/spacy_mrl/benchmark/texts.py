"""A test set as raw text, and the scores of what a system makes of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .measuring import Row

if TYPE_CHECKING:
    from spacy.tokens import Doc

PARAGRAPH = 10
"""Sentences."""
_N_SINGLE = 15
_SCORES = (
    "token_f",
    "sents_f",
    "aligned_words_f",
    "aligned_upos_f",
    "aligned_las_f",
    "morpheme_ents_f",
)


class Sample(NamedTuple):
    test_set: Path
    n_sentences: int
    n_tokens: int
    paragraphs: list[str]
    single_sentences: list[str]
    """From dev, so that no system has met them when it is timed."""


def read_sample(corpus: Path, limit: int | None) -> Sample:
    from ..doc.building import neutral_vocab
    from ..doc.words import word_tokens
    from ..formats.docbin import read_docbin

    gold = read_docbin(corpus / "test.spacy", neutral_vocab())[:limit]
    single = [doc.text for doc in read_docbin(corpus / "dev.spacy", neutral_vocab())[:_N_SINGLE]]
    n_tokens = sum(len(word_tokens(doc)) for doc in gold)
    return Sample(corpus / "test.spacy", len(gold), n_tokens, paragraphs(gold), single)


def paragraphs(docs: Sequence["Doc"]) -> list[str]:
    groups = (docs[i : i + PARAGRAPH] for i in range(0, len(docs), PARAGRAPH))
    return [" ".join(doc.text for doc in group) for group in groups]


def score(sample: Sample, predicted: Iterable["Doc"]) -> Row:
    from ..formats.docbin import read_docbin
    from ..scoring.corpora import score_corpora

    docs = list(predicted)
    gold = read_docbin(sample.test_set, docs[0].vocab)[: sample.n_sentences]
    scores = score_corpora(gold, docs)
    return {key: scores[key] for key in _SCORES if key in scores}

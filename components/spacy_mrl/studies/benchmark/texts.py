"""A test set as raw text, and the scores of what a system makes of it."""

from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc

from ...doc.building import neutral_vocab
from ...doc.words import word_tokens
from ...formats.docbin import read_docbin
from ...scoring.corpora import paragraphs, score_corpora
from .figures import Figures
from .measuring import Sample

_N_SINGLE = 15


def read_sample(corpus: Path, limit: int | None) -> Sample:
    gold = read_docbin(corpus / "test.spacy", neutral_vocab())[:limit]
    single = [doc.text for doc in read_docbin(corpus / "dev.spacy", neutral_vocab())[:_N_SINGLE]]
    n_tokens = sum(len(word_tokens(doc)) for doc in gold)
    return Sample(corpus / "test.spacy", len(gold), n_tokens, paragraphs(gold), single)


def add_scores(figures: Figures, sample: Sample, docs: Sequence[Doc]) -> None:
    scores = score_corpora(read_docbin(sample.test_set, docs[0].vocab)[: sample.n_sentences], docs)
    for key in scores.keys() & Figures.model_fields:
        setattr(figures, key, scores[key])

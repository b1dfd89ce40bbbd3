"""Distillation: a teacher labels sentences that its corpus lacks, for a student to learn from."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.sentencizer import set_sentences
from ..progress import Progress
from ..text.normalisation import sentence_key


def list_keys(docs: Iterable[Doc]) -> set[bytes]:
    return {sentence_key(doc.text) for doc in docs}


def take_unseen(docs: Iterable[Doc], seen: set[bytes]) -> list[Doc]:
    """They are then added to `seen`."""
    unseen = []
    for doc in docs:
        if (key := sentence_key(doc.text)) not in seen:
            seen.add(key)
            unseen.append(doc)
    return unseen


def make_sentence(teacher: Language, text: str) -> Doc:
    """Its tokens, which no component may divide into sentences."""
    doc = teacher.make_doc(text)
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


def label(teacher: Language, docs: Sequence[Doc]) -> Iterator[Doc]:
    return map(set_sentences, teacher.pipe(Progress(docs, "Analysing", unit=" sentences")))

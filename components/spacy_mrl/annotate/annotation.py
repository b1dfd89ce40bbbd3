"""Run a pipeline over a stream of documents."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any, Protocol, TypeVar

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..doc.building import build_doc
from ..doc.words import word_tokens
from ..errors import FormatError, MrlError, Report, first_line
from ..formats.columns.reader import read_words
from ..formats.conllu.fields import Extras, get_extras, set_extras
from ..formats.conllu.reader import parse_conllu
from ..formats.doc_writers import DocWriter
from ..formats.docbin import gold_token_example
from ..formats.documents import Document
from ..formats.kinds import InputFormat
from ..pipeline.sentencizer import set_sentences

BATCH_CHARACTERS = 20_000
BATCH_DOCS = 256
_MAX_STRINGS = 50_000
"""A vocabulary keeps this many for good, the commonest words among them, and as many for a time."""


class _Sized(Protocol):
    @property
    def size(self) -> int: ...


Item = TypeVar("Item", bound=_Sized)
Batch = TypeVar("Batch")


def cut_batches(
    items: Iterable[Item], n_characters: int, n_items: int | None = None
) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += item.size
        if size >= n_characters or len(batch) == n_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def in_memory_zones(nlp: Language, batches: Iterator[Batch]) -> Iterator[Batch]:
    """Memory stays level, if no Doc is kept from one batch to the next."""
    strings = nlp.vocab.strings
    while True:
        is_full = len(strings) >= _MAX_STRINGS
        limit = len(strings) + _MAX_STRINGS if is_full else _MAX_STRINGS
        with nlp.memory_zone() if is_full else nullcontext():
            for batch in batches:
                yield batch
                if len(strings) >= limit:
                    break
            else:
                return


def write_annotated(
    nlp: Language, documents: Iterable[Document], writer: DocWriter, report: Report
) -> Iterator[int]:
    """Yields how many tokens each batch had, once it is written."""
    for batch in in_memory_zones(nlp, cut_batches(documents, BATCH_CHARACTERS, BATCH_DOCS)):
        yield _write_batch(annotate_batch(nlp, batch, report), writer, report)


def _write_batch(batch: list[tuple[Document, Doc]], writer: DocWriter, report: Report) -> int:
    for document, doc in batch:
        try:
            writer.write(doc, document.origin)
        except ValueError as error:
            report(FormatError(document.path, document.line, str(error)))
    return sum(len(doc) for _, doc in batch)


def annotate_batch(
    nlp: Language, batch: list[Document], report: Report, *, quotes_errors: bool = True
) -> list[tuple[Document, Doc]]:
    """A document that fails is found by halving, and is reported and left out.

    Without `quotes_errors`, another library's error is only named, since it may hold the text.
    """
    try:
        docs = nlp.pipe([_make_doc(nlp, document) for document in batch], batch_size=BATCH_DOCS)
        return list(zip(batch, map(set_sentences, docs), strict=True))
    except Exception as error:  # any component may be in the pipeline
        if len(batch) == 1:
            is_shown = quotes_errors or isinstance(error, MrlError)
            cause = first_line(error) if is_shown else f"the pipeline raised {type(error).__name__}"
            placed = FormatError(batch[0].path, batch[0].line, f"{cause}.")
            report(error if isinstance(error, FormatError) else placed)
            return []
    halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
    parts = (annotate_batch(nlp, half, report, quotes_errors=quotes_errors) for half in halves)
    return [pair for part in parts for pair in part]


def _make_doc(nlp: Language, document: Document) -> Doc:
    content = document.text
    if document.form == InputFormat.COLUMNS:
        return build_doc(nlp.vocab, *read_words(document.path, document.rows))
    if document.rows:
        (gold,) = parse_conllu(document.path, [list(document.rows)], nlp.vocab)
        doc = gold_token_example(gold, sentences=True).predicted
        first = word_tokens(gold)[0]
        set_extras(doc[first.i], Extras(comments=get_extras(first).comments))
        return doc
    if len(content) > nlp.max_length:
        raise MrlError(
            f"this text has {len(content):,} characters, and the limit is {nlp.max_length:,}. "
            "Divide it into lines or records"
        )
    if document.form == InputFormat.TOKENS:
        parts = re.split(r"(\S+)", content)
        return build_doc(nlp.vocab, parts[1::2], parts[::2])
    doc = nlp.make_doc(content)
    if document.form in (InputFormat.LINES, InputFormat.VERTICAL):
        starts: Any = numpy.array([1] + [-1] * (len(doc) - 1)).astype("uint64")
        doc.from_array(["SENT_START"], starts)
    return doc

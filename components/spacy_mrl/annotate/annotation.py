"""Run a pipeline over a stream of documents."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any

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

_BATCH_CHARACTERS = 20_000
_BATCH_DOCS = 256
_MAX_STRINGS = 50_000
"""A vocabulary keeps this many for good, the commonest words among them, and as many for a time."""


def cut_batches(
    documents: Iterable[Document], n_characters: int, n_documents: int | None = None
) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= n_characters or len(batch) == n_documents:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def write_annotated(
    nlp: Language, documents: Iterable[Document], writer: DocWriter, report: Report
) -> Iterator[int]:
    """Yields how many tokens each batch had, once it is written. Memory stays level."""
    batches, strings = cut_batches(documents, _BATCH_CHARACTERS, _BATCH_DOCS), nlp.vocab.strings
    while True:
        is_full = len(strings) >= _MAX_STRINGS
        limit = len(strings) + _MAX_STRINGS if is_full else _MAX_STRINGS
        with nlp.memory_zone() if is_full else nullcontext():
            for batch in batches:
                yield _write_batch(_annotate_batch(nlp, batch, report), writer, report)
                if len(strings) >= limit:
                    break
            else:
                return


def _write_batch(batch: list[tuple[Document, Doc]], writer: DocWriter, report: Report) -> int:
    for document, doc in batch:
        try:
            writer.write(doc, document.origin)
        except ValueError as error:
            report(FormatError(document.path, document.line, str(error)))
    return sum(len(doc) for _, doc in batch)


def _annotate_batch(
    nlp: Language, batch: list[Document], report: Report
) -> list[tuple[Document, Doc]]:
    """A document that fails is found by halving, and is reported and left out."""
    try:
        docs = nlp.pipe([_make_doc(nlp, document) for document in batch], batch_size=_BATCH_DOCS)
        return list(zip(batch, map(set_sentences, docs), strict=True))
    except Exception as error:  # any component may be in the pipeline
        if len(batch) == 1:
            placed = FormatError(batch[0].path, batch[0].line, f"{first_line(error)}.")
            report(error if isinstance(error, FormatError) else placed)
            return []
    half = len(batch) // 2
    return _annotate_batch(nlp, batch[:half], report) + _annotate_batch(nlp, batch[half:], report)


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

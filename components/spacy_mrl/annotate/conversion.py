"""Write annotated corpora in another format."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from spacy.tokens import Doc

from ..errors import MrlError
from ..formats.doc_writers import TABLES, DocWriter
from ..formats.saved.languages import get_language, guess_language, note_language
from ..formats.saved.origins import Origin, join_sentences

_WITH_BASE_FORMS = ("entities", "jsonl")
_SAMPLE_DOCS = 200


def write_corpus(
    path: str, docs: Iterable[tuple[Doc, Origin]], writer: DocWriter, form: str, lang: str | None
) -> None:
    """`lang` takes the place of the language that the file gives, or that its text shows."""
    if lang or form in _WITH_BASE_FORMS:
        docs = _with_language(iter(docs), lang)
    for number, (doc, origin) in enumerate(join_sentences(docs) if form in TABLES else docs, 1):
        try:
            writer.write(doc, origin)
        except MrlError as error:
            raise MrlError(f"{path}, sentence {number}: {error}") from None


def _with_language(
    docs: Iterator[tuple[Doc, Origin]], lang: str | None
) -> Iterator[tuple[Doc, Origin]]:
    sample = list(islice(docs, _SAMPLE_DOCS))
    shown = guess_language([doc for doc, _ in sample if not get_language(doc)])
    for doc, origin in chain(sample, docs):
        note_language(doc, lang or get_language(doc) or shown)
        yield doc, origin

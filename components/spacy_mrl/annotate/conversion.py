"""Write annotated corpora in another format."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from spacy.tokens import Doc

from ..errors import MrlError
from ..files import protect_inputs
from ..formats.annotated import CorpusReader
from ..formats.doc_writers import TABLES, DocWriter
from ..formats.kinds import OutputFormat
from ..formats.output import choose_format, open_output
from ..formats.saved.languages import get_language, guess_language, note_language
from ..formats.saved.origins import Origin, join_sentences
from .labelled import load_segmenter, to_docs

_WITH_BASE_FORMS = (OutputFormat.ENTITIES, OutputFormat.JSONL)
_SAMPLE_DOCS = 200


def convert_files(
    inputs: Sequence[str],
    output: Path | None,
    form: OutputFormat | None,
    tag_column: int | None,
    encoding: str | None,
    segmenter: str | None,
    lang: str | None,
) -> None:
    """`lang` takes the place of the language that a file gives, or that its text shows."""
    protect_inputs([*inputs, segmenter], output)
    form, nlp = choose_format(form, output), load_segmenter(segmenter or f"blank:{lang or 'xx'}")
    reader = CorpusReader(nlp.vocab, tag_column, encoding, len(inputs))
    with open_output(output) as stream:
        writer = DocWriter(stream, form)
        for path in inputs:
            docs = to_docs(path, reader.records(path), nlp, resegment=bool(segmenter))
            if lang or form in _WITH_BASE_FORMS:
                docs = _with_language(docs, lang)
            for number, pair in enumerate(join_sentences(docs) if form in TABLES else docs, 1):
                try:
                    writer.write(*pair)
                except MrlError as error:
                    raise MrlError(f"{path}, sentence {number}: {error}") from None
        writer.finish()


def _with_language(
    docs: Iterator[tuple[Doc, Origin]], lang: str | None
) -> Iterator[tuple[Doc, Origin]]:
    sample = list(islice(docs, _SAMPLE_DOCS))
    shown = guess_language([doc for doc, _ in sample if not get_language(doc)])
    for doc, origin in chain(sample, docs):
        note_language(doc, lang or get_language(doc) or shown)
        yield doc, origin

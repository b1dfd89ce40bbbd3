"""Turn a user's entity labels into training data, on a pipeline's own tokens and morphemes."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.entities import get_morpheme_ents
from ..doc.labelling import Label, as_label, check_labels, mark_entities_only, set_morpheme_ents
from ..doc.token_morphemes import has_morphemes
from ..errors import FormatError, MrlError
from ..formats.annotated import read_annotated
from ..formats.docbin import TRANSFORMER_DATA, gold_token_example
from ..formats.documents import Origin
from ..formats.file_types import format_by_suffix
from ..formats.kinds import InputFormat
from ..formats.offsets.reader import Labelled, read_offsets
from ..pipeline.loading import load_pipeline
from ..pipeline.morphemes import MorphemeExtractor
from ..pipeline.sentencizer import set_sentences
from ..text.tokenizer import make_blank


def make_example(nlp: Language, text: str, entities: Iterable[Any]) -> Example:
    """A training Example from (start_char, end_char, label), which may lie inside tokens.

    Its morphemes are the pipeline's own, and components learn nothing but entities from it.
    """
    (doc,) = _segment(nlp, [text])
    _label(doc, entities)
    return gold_token_example(doc, segments=True)


def load_segmenter(source: str) -> Language:
    """A pipeline or, as in spaCy, `blank:` and a language for its tokenizer alone."""
    if not source.startswith("blank:"):
        return load_pipeline(source)
    try:
        return make_blank(source.removeprefix("blank:"))
    except ImportError:
        raise MrlError(f"spaCy has no language for {source}. Use blank:xx for any other.") from None


def read_labelled(
    path: str | Path,
    nlp: Language,
    *,
    encoding: str | None = None,
    tag_column: int | None = None,
    resegment: bool = False,
) -> Iterator[tuple[Doc, Origin]]:
    """A file of offsets or, put on the pipeline's morphemes if asked, any annotated corpus."""
    if format_by_suffix(path) in (InputFormat.JSON, InputFormat.JSONL):
        return _place_all(path, nlp, list(read_offsets(path, encoding)))
    docs = read_annotated(path, nlp.vocab, tag_column=tag_column, encoding=encoding)
    if not resegment:
        return ((doc, {}) for doc in docs)
    return _place_all(path, nlp, [_as_offsets(path, *pair) for pair in enumerate(docs, 1)])


def _as_offsets(path: str | Path, number: int, doc: Doc) -> Labelled:
    if not doc.has_annotation("ENT_IOB"):
        raise MrlError(f"{path}: sentence {number} has no entity tags to put on new morphemes.")
    labels = list(map(as_label, get_morpheme_ents(doc)))
    whole = [Label(span.start_char, span.end_char, span.label_) for span in doc.ents]
    return Labelled(number, doc.text, labels or whole)


def _place_all(
    path: str | Path, nlp: Language, records: list[Labelled]
) -> Iterator[tuple[Doc, Origin]]:
    if long := next((record for record in records if len(record.text) > nlp.max_length), None):
        raise FormatError(path, long.line, f"a text may have {nlp.max_length:,} characters.")
    n_inside = 0
    for record, doc in zip(records, _segment(nlp, (r.text for r in records)), strict=True):
        labels, faults = check_labels(record.text, record.labels)
        for fault in faults:
            warnings.warn(f"{path}, line {record.line}: left out, since {fault}", stacklevel=2)
        if not has_morphemes(doc):
            n_inside += sum(doc.char_span(start, end) is None for start, end, _ in labels)
        _label(doc, labels)
        yield set_sentences(doc), {} if record.id is None else {"id": record.id}
    if n_inside:
        warnings.warn(
            f"{path}: {n_inside:,} mentions start or end inside a token, and `doc.ents` takes "
            "it whole. To train on their exact letters, name a trained pipeline with --segmenter.",
            stacklevel=2,
        )


def _label(doc: Doc, entities: Iterable[Any]) -> None:
    set_morpheme_ents(doc, entities)
    mark_entities_only(doc)


def _segment(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Run the pipeline as far as the last component that finds morphemes."""
    trained = [
        i
        for i, (_, component) in enumerate(nlp.pipeline)
        if isinstance(component, MorphemeExtractor) and component.labels
    ]
    for doc in nlp.pipe(texts, disable=nlp.pipe_names[max(trained, default=-1) + 1 :]):
        doc.user_data.pop(TRANSFORMER_DATA, None)
        yield doc

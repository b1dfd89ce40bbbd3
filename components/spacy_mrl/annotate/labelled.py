"""Turn a user's entity labels into training data, on a pipeline's own tokens and morphemes."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.entities import get_morpheme_ents
from ..doc.labelling import (
    Label,
    as_label,
    mark_entities_only,
    put_labels,
    set_morpheme_ents,
    trim_labels,
)
from ..doc.token_morphemes import get_morphemes, has_morphemes
from ..errors import FormatError, MrlError, Report, stop
from ..formats.annotated import read_corpus
from ..formats.docbin import TRANSFORMER_DATA, gold_token_example
from ..formats.offsets.reader import Labelled
from ..formats.saved.origins import Origin
from ..pipeline.loading import load_pipeline
from ..pipeline.morphemes import MorphemeExtractor
from ..pipeline.sentencizer import set_sentences
from ..text.tokenizer import make_blank


def make_example(nlp: Language, text: str, entities: Iterable[Any]) -> Example:
    """A training Example from (start_char, end_char, label), which may lie inside tokens.

    Its morphemes are the pipeline's own, and components learn nothing but entities from it.
    """
    (doc,) = _segment(nlp, [text])
    set_morpheme_ents(doc, entities)
    mark_entities_only(doc)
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
    report: Report = stop,
) -> Iterator[tuple[Doc, Origin]]:
    """Any annotated corpus. It is put on the pipeline's morphemes if asked, or if it has no tokens.

    A `tag_column` that is of no use in this file goes to `report`.
    """
    corpus = read_corpus(path, nlp.vocab, tag_column=tag_column, encoding=encoding, report=report)
    if isinstance(corpus, list):
        if resegment or any(record.doc is None for record in corpus):
            return _place_all(path, nlp, corpus, resegment=resegment)
        return ((record.doc, record.origin) for record in corpus if record.doc is not None)
    if not resegment:
        return corpus
    records = [_as_offsets(path, number, *pair) for number, pair in enumerate(corpus, 1)]
    return _place_all(path, nlp, records, resegment=True)


def _as_offsets(path: str | Path, number: int, doc: Doc, origin: Origin) -> Labelled:
    _check_entities(path, number, doc)
    labels = list(map(as_label, get_morpheme_ents(doc)))
    whole = [Label(span.start_char, span.end_char, span.label_) for span in doc.ents]
    return Labelled(number, doc.text, labels or whole, origin)


def _check_entities(path: str | Path, number: int, doc: Doc) -> None:
    if not doc.has_annotation("ENT_IOB"):
        raise MrlError(f"{path}: sentence {number} has no entity tags to put on new morphemes.")


def _place_all(
    path: str | Path, nlp: Language, records: list[Labelled], *, resegment: bool
) -> Iterator[tuple[Doc, Origin]]:
    if long := next((record for record in records if len(record.text) > nlp.max_length), None):
        raise FormatError(path, long.line, f"a text may have {nlp.max_length:,} characters.")
    n_inside = 0
    for record, doc in zip(records, _segment(nlp, (r.text for r in records)), strict=True):
        labels, faults = trim_labels(record.text, record.labels)
        for fault in faults:
            warnings.warn(f"{path}, line {record.line}: left out, since {fault}", stacklevel=2)
        is_segmented = has_morphemes(doc)
        put_labels(doc, labels)
        if record.doc is not None:
            _check_entities(path, record.line, record.doc)
            # What was saved has more, such as trees, and so stays unless it is divided otherwise.
            if not resegment or _list_segments(record.doc) == _list_segments(doc):
                yield record.doc, record.origin
                continue
        if not is_segmented:
            n_inside += sum(doc.char_span(start, end) is None for start, end, _ in labels)
        mark_entities_only(doc)
        yield set_sentences(doc), record.origin
    if n_inside:
        warnings.warn(
            f"{path}: {n_inside:,} mentions start or end inside a token, and `doc.ents` takes "
            "it whole. To train on their exact letters, name a trained pipeline with --segmenter.",
            stacklevel=2,
        )


def _list_segments(doc: Doc) -> list[tuple[str, list[str]]]:
    """Each token, with its morphemes' forms if it has several."""
    forms = ([morpheme.form for morpheme in get_morphemes(token)] for token in doc)
    return [(token.text, own * (len(own) > 1)) for token, own in zip(doc, forms, strict=True)]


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

"""Turn a user's entity labels into training data, on a pipeline's own tokens and morphemes."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.entities import get_morpheme_ents
from ..doc.labelling import (
    Label,
    as_label,
    has_entities_only,
    mark_entities_only,
    put_labels,
    set_morpheme_ents,
    trim_labels,
)
from ..doc.token_morphemes import get_morphemes, has_morphemes
from ..errors import FormatError, MrlError
from ..formats.annotated import CorpusReader
from ..formats.docbin import TRANSFORMER_DATA, gold_token_example
from ..formats.saved.origins import Labelled, Origin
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
    path: str | Path, nlp: Language, *, encoding: str | None = None, resegment: bool = False
) -> Iterator[tuple[Doc, Origin]]:
    records = CorpusReader(nlp.vocab, encoding=encoding).records(path)
    return to_docs(path, records, nlp, resegment=resegment)


def to_docs(
    path: str | Path, records: Iterable[Labelled], nlp: Language, *, resegment: bool
) -> Iterator[tuple[Doc, Origin]]:
    """A record is put on the pipeline's morphemes if asked, or if it has no tokens."""
    for is_ready, run in groupby(records, lambda own: own.doc is not None and not resegment):
        if is_ready:
            yield from ((own.doc, own.origin) for own in run if own.doc is not None)
        else:
            yield from _place_all(path, nlp, list(run))


def _place_all(
    path: str | Path, nlp: Language, records: list[Labelled]
) -> Iterator[tuple[Doc, Origin]]:
    if long := next((record for record in records if len(record.text) > nlp.max_length), None):
        raise FormatError(path, long.line, f"a text may have {nlp.max_length:,} characters.")
    n_inside, docs = 0, _segment(nlp, (record.text for record in records))
    for (line, text, labels, origin, given), doc in zip(records, docs, strict=True):
        if given is not None:
            if not given.has_annotation("ENT_IOB"):
                raise MrlError(f"{path}: sentence {line} has no entity tags to put on morphemes.")
            # A saved analysis has more, such as trees, and so stays unless it is divided otherwise.
            if has_entities_only(given) and _list_segments(given) == _list_segments(doc):
                yield given, origin
                continue
            whole = [Label(span.start_char, span.end_char, span.label_) for span in given.ents]
            labels = list(map(as_label, get_morpheme_ents(given))) or whole
        labels, faults = trim_labels(text, labels)
        for fault in faults:
            warnings.warn(f"{path}, line {line}: left out, since {fault}", stacklevel=2)
        if not has_morphemes(doc):
            n_inside += sum(doc.char_span(start, end) is None for start, end, _ in labels)
        put_labels(doc, labels)
        mark_entities_only(doc)
        yield set_sentences(doc), origin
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

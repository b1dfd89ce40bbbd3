"""Read an annotated corpus, whichever of our formats it is in."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc.biose import split_nested
from ..errors import FormatError, MrlError, Report, stop
from .columns.reader import parse_columns
from .conllu.plus import declared_columns
from .conllu.reader import parse_conllu
from .docbin import read_docbin
from .kinds import INPUT_FORMATS, InputFormat, refuse_formatted
from .lines import Line, content_suffix, group_blocks, read_lines, unquote
from .offsets.reader import Labelled, parse_offsets
from .saved.origins import Origin, take_origin, trace_sentences

_CONLLU_ID = re.compile(r"\d+(?:[-.]\d+)?")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:')
_SAMPLE_LINES = 500


def read_annotated(
    path: str | Path,
    vocab: Vocab,
    *,
    tag_column: int | None = None,
    encoding: str | None = None,
    report: Report = stop,
) -> Iterator[Doc]:
    """The Docs of a corpus that has its own tokens."""
    corpus = read_corpus(path, vocab, tag_column=tag_column, encoding=encoding, report=report)
    if not isinstance(corpus, list):
        yield from (doc for doc, _ in corpus)
        return
    for record in corpus:
        if record.doc is None:
            cause = "this text has labels but no tokens. Convert it first, with --segmenter."
            raise FormatError(path, record.line, cause)
        yield record.doc


def read_corpus(
    path: str | Path,
    vocab: Vocab,
    *,
    tag_column: int | None = None,
    encoding: str | None = None,
    report: Report = stop,
) -> list[Labelled] | Iterator[tuple[Doc, Origin]]:
    """The records of JSON, or the Docs of a `.spacy` file, CoNLL-U or columns.

    A file with no sentence is an error. A `tag_column` that is of no use here goes to `report`.
    """
    no_columns = MrlError(f"{path} has no columns for --tag-column to choose from.")
    if content_suffix(path) == ".spacy":
        if tag_column:
            report(no_columns)
        return ((doc, take_origin(doc)) for doc in read_docbin(Path(path), vocab))
    refuse_formatted(path)
    rest = read_lines(path, encoding)
    sample = list(islice(rest, _SAMPLE_LINES))
    lines, by_suffix = chain(sample, rest), INPUT_FORMATS.get(content_suffix(path))
    opening = "".join(line.text[:200] for line in sample)
    if by_suffix in (InputFormat.JSON, InputFormat.JSONL) or _JSON_START.match(opening):
        if tag_column:
            report(no_columns)
        return parse_offsets(path, lines, vocab)
    docs: Iterator[tuple[Doc, Origin]]
    if _is_conllu(unquote(sample), content_suffix(path), tag_column):
        blocks = map(unquote, group_blocks(lines))
        docs = trace_sentences(parse_conllu(path, blocks, vocab, tag_column, report))
    else:
        docs = ((doc, {}) for doc in parse_columns(path, lines, vocab, tag_column, report))
    if (first := next(docs, None)) is None:
        raise MrlError(f"{path} has no sentences. Expected CoNLL-U, or words with entity tags.")
    return chain([first], docs)


def _is_conllu(sample: Sequence[Line], suffix: str, tag_column: int | None) -> bool:
    if any(declared_columns(line.text) is not None for line in sample):
        return True
    rows = [text.rstrip().split("\t") for _, text in sample if text.strip() and text[0] != "#"]
    if tag_column and any(split_nested("".join(row[tag_column - 1 : tag_column])) for row in rows):
        return False
    fitting = sum(len(row) == 10 and bool(_CONLLU_ID.fullmatch(row[0])) for row in rows)
    tagged = sum(any(map(split_nested, row[1:] or row[0].split()[1:])) for row in rows)
    return 2 * fitting > len(rows) or (suffix == ".conllu" and 2 * tagged <= len(rows))

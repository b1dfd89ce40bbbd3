"""Read an annotated corpus, whichever of our formats it is in."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc.biose import split_nested
from ..errors import MrlError
from .columns.reader import parse_columns
from .conllu.reader import parse_conllu
from .docbin import read_docbin
from .file_types import refuse_by_suffix
from .lines import content_suffix, group_blocks, read_lines

_CONLLU_ID = re.compile(r"\d+(?:[-.]\d+)?")
_SAMPLE_LINES = 500


def read_annotated(
    path: str | Path, vocab: Vocab, *, tag_column: int | None = None, encoding: str | None = None
) -> Iterator[Doc]:
    """A `.spacy` file, CoNLL-U or column NER. A file with no sentence is an error."""
    if content_suffix(path) == ".spacy":
        yield from read_docbin(Path(path), vocab)
        return
    refuse_by_suffix(path)
    lines = read_lines(path, encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    rows = [text.rstrip().split("\t") for _, text in sample if text.strip() and text[0] != "#"]
    if tag_column is None and _is_conllu(rows, content_suffix(path)):
        docs = parse_conllu(path, group_blocks(chain(sample, lines)), vocab)
    else:
        docs = iter(parse_columns(path, chain(sample, lines), vocab, tag_column))
    if (first := next(docs, None)) is None:
        raise MrlError(f"{path} has no sentences. Expected CoNLL-U, or words with entity tags.")
    yield from chain([first], docs)


def _is_conllu(rows: list[list[str]], suffix: str) -> bool:
    fitting = sum(len(row) == 10 and bool(_CONLLU_ID.fullmatch(row[0])) for row in rows)
    tagged = sum(any(map(split_nested, row[1:] or row[0].split()[1:])) for row in rows)
    return 2 * fitting > len(rows) or (suffix == ".conllu" and 2 * tagged <= len(rows))

"""Read an annotated corpus, whichever of our formats it is in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc.biose import split_nested
from ..errors import FormatError, MrlError
from .columns.reader import parse_columns
from .conllu.plus import TagColumnError, declared_columns
from .conllu.reader import parse_conllu
from .docbin import read_docbin
from .kinds import INPUT_FORMATS, InputFormat, refuse_formatted
from .lines import Line, content_suffix, filled_rows, group_blocks, read_lines, unquote
from .offsets.reader import parse_offsets
from .saved.origins import Labelled, Origin, take_origin, trace_sentences

_CONLLU_ID = re.compile(r"\d+(?:[-.]\d+)?")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:')
_SAMPLE_LINES = 500


@dataclass
class CorpusReader:
    """A `tag_column` is for the files that need it, and a fault if it fits none of `n_files`."""

    vocab: Vocab
    tag_column: int | None = None
    encoding: str | None = None
    n_files: int = 1
    _n_unfit: int = field(default=0, init=False)

    def docs(self, path: str | Path) -> Iterator[Doc]:
        """Those of a corpus that has its own tokens."""
        for record in self.records(path):
            if record.doc is None:
                cause = "this text has labels but no tokens. Convert it first, with --segmenter."
                raise FormatError(path, record.line, cause)
            yield record.doc

    def records(self, path: str | Path) -> Iterator[Labelled]:
        """Those of JSON, or the Docs of a `.spacy` file, CoNLL-U or columns."""
        refuse_formatted(path)
        lines = [] if content_suffix(path) == ".spacy" else list(read_lines(path, self.encoding))
        try:
            yield from self._parse(path, lines, self.tag_column)
        except TagColumnError:  # which comes before any record
            self._n_unfit += 1
            if self._n_unfit >= self.n_files:
                raise
            yield from self._parse(path, lines, None)

    def _parse(self, path: str | Path, lines: list[Line], column: int | None) -> Iterator[Labelled]:
        sample, suffix = lines[:_SAMPLE_LINES], content_suffix(path)
        is_json = INPUT_FORMATS.get(suffix) in (InputFormat.JSON, InputFormat.JSONL)
        is_json |= bool(_JSON_START.match("".join(line.text[:200] for line in sample)))
        if column and (is_json or suffix == ".spacy"):
            raise TagColumnError(f"{path} has no columns for --tag-column to choose from.")
        if is_json:
            yield from parse_offsets(path, lines, self.vocab)
            return
        docs: Iterator[tuple[Doc, Origin]]
        if suffix == ".spacy":
            docs = ((doc, take_origin(doc)) for doc in read_docbin(Path(path), self.vocab))
        elif _is_conllu(unquote(sample), suffix, column):
            blocks = map(unquote, group_blocks(lines))
            docs = trace_sentences(parse_conllu(path, blocks, self.vocab, column))
        else:
            docs = ((doc, {}) for doc in parse_columns(path, lines, self.vocab, column))
        number = 0
        for number, (doc, origin) in enumerate(docs, 1):
            yield Labelled(number, doc.text, [], origin, doc)
        if not number and suffix != ".spacy":
            raise MrlError(f"{path} has no sentences. Expected CoNLL-U, or words with entity tags.")


def _is_conllu(sample: Sequence[Line], suffix: str, tag_column: int | None) -> bool:
    if any(declared_columns(line.text) is not None for line in sample):
        return True
    rows = [text.rstrip().split("\t") for text in filled_rows(sample)]
    if tag_column and any(split_nested("".join(row[tag_column - 1 : tag_column])) for row in rows):
        return False
    fitting = sum(len(row) == 10 and bool(_CONLLU_ID.fullmatch(row[0])) for row in rows)
    tagged = sum(any(map(split_nested, row[1:] or row[0].split()[1:])) for row in rows)
    return 2 * fitting > len(rows) or (suffix == ".conllu" and 2 * tagged <= len(rows))

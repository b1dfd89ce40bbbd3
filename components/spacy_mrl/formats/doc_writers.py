"""Write a stream of Docs in any of the output formats."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import Any, BinaryIO

from spacy.tokens import Doc, DocBin

from ..doc.morpheme import head_positions
from ..names.full_names import describe_entities
from .columns.writer import SCHEMES, to_columns
from .conllu.writer import conllu_blocks
from .docbin import TRANSFORMER_DATA
from .json_lines import to_json_line
from .saved.json_writer import JSON_FORMAT_VERSION, to_json
from .saved.languages import get_language, in_own_language
from .saved.origins import Origin, origin_comments, store_origin
from .tables import format_header, format_rows, unescape_cell
from .written_words import Word, written_sentences

_MORPHEME_COLUMNS = (
    *("document", "sentence", "token_id", "token", "id", "form", "lemma", "pos", "tag", "feats"),
    *("head", "dep", "entity", "start_char", "end_char"),
)
_ENTITY_COLUMNS = (
    *("document", "label", "base_form", "text", "start_char", "end_char"),
    *("full_name", "confidence"),
)
TABLES = {
    "csv": (_MORPHEME_COLUMNS, ","),
    "tsv": (_MORPHEME_COLUMNS, "\t"),
    "entities": (_ENTITY_COLUMNS, ","),
}
"""The columns and the delimiter of each."""
_SENTENCE_ID = re.compile(r"(?m)(?<=^# sent_id = )(\d+)-\d+$")


class DocWriter:
    """Where earlier files of the same output hold `n_before` documents, `last_id` is the last's."""

    def __init__(self, file: BinaryIO, form: str, n_before: int = 0, last_id: Any = None) -> None:
        self._n_before = n_before
        self._last_id = last_id
        self._file = file
        self._form = form
        self._docbin = DocBin(store_user_data=True)
        self.n_docs = 0
        self.n_sentences = [0]
        """How many were numbered in each document, from the one that the earlier files began."""
        if form in TABLES:
            file.write(format_header(*TABLES[form]).encode())

    def write(self, doc: Doc, origin: Origin) -> None:
        if not continues(origin, self._last_id):
            self.n_sentences.append(0)
        self._last_id = origin.get("id")
        if self._form == "spacy":
            store_origin(doc, origin)
            doc.user_data.pop(TRANSFORMER_DATA, None)
            self._docbin.add(doc)
        else:
            self._file.write(self._as_text(doc, origin).encode())
        self.n_docs += 1

    def finish(self) -> None:
        if self._form == "spacy":
            self._file.write(self._docbin.to_bytes())

    def _as_text(self, doc: Doc, origin: Origin) -> str:
        if self._form in SCHEMES:
            return to_columns(doc, self._form)
        if self._form == "jsonl":
            lang = {"lang": lang} if (lang := get_language(doc)) else {}
            analysis = to_json(in_own_language(doc) if doc.ents else doc)
            return to_json_line({"format": JSON_FORMAT_VERSION, **origin, **lang, **analysis})
        number = str(self._n_before + len(self.n_sentences) - 1)
        name, offset = str(origin.get("id", number)), origin.get("offset", 0)
        if self._form == "entities":
            return format_rows(_entity_rows(in_own_language(doc), name, offset), ",")
        sentences, first = written_sentences(doc), self.n_sentences[-1] + 1
        self.n_sentences[-1] += len(sentences)
        if self._form in TABLES:
            return format_rows(
                _morpheme_rows(sentences, name, offset, first), TABLES[self._form][1]
            )
        comments = origin_comments(doc, origin)
        if doc.cats:
            comments["category"] = max(doc.cats, key=doc.cats.__getitem__)
        lines = (
            f"# {key} = {' '.join(str(value).splitlines())}" for key, value in comments.items()
        )
        blocks = conllu_blocks(doc, sentences, number, first)
        return blocks and "".join(line.rstrip() + "\n" for line in lines) + blocks


def _morpheme_rows(
    sentences: Sequence[Sequence[Word]], doc_id: str, offset: int, first: int
) -> Iterator[tuple[object, ...]]:
    """`offset` is the Doc's in its document, and `first` the number of its first sentence."""
    for sentence_id, sentence in enumerate(sentences, first):
        heads = head_positions([m for word in sentence for m in word.morphemes])
        positions = count()
        for token_id, word in enumerate(sentence, 1):
            for m, i in zip(word.morphemes, positions, strict=False):
                head = heads[i]
                yield (
                    *(doc_id, sentence_id, token_id, word.text, i + 1, m.form, m.lemma, m.pos),
                    *(m.tag, m.feats, "" if head is None else head + 1, m.dep, m.ent_tag),
                    *(offset + m.start_char, offset + m.end_char),
                )


def _entity_rows(doc: Doc, doc_id: str, offset: int) -> Iterator[tuple[object, ...]]:
    """Each of `doc.ents`, at its exact letters."""
    text = doc.text
    for span, own in zip(doc.ents, describe_entities(doc), strict=True):
        place = text[own.start : own.end], offset + own.start, offset + own.end
        yield doc_id, span.label_, own.base_form, *place, own.full_name, own.confidence


def continues(origin: Origin, last_id: Any) -> bool:
    """Whether a Doc is a later part of the document before it."""
    return bool(origin.get("offset")) and origin.get("id") == last_id


def renumber_sentences(text: str, form: str, n_sentences: int, first: int) -> str:
    """A writer's output, with so many of its opening sentences numbered from `first`."""
    numbers = count(first)
    if form not in TABLES:
        return _SENTENCE_ID.sub(lambda found: f"{found[1]}-{next(numbers)}", text, n_sentences)
    columns, delimiter = TABLES[form]
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    _, *rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    sentences = groupby(rows, key=lambda row: tuple(row[:2]))
    for number, (_, own) in zip(range(first, first + n_sentences), sentences, strict=False):
        for row in list(own):
            row[columns.index("sentence")] = str(number)
    cells = (list(map(unescape_cell, row)) for row in rows)
    return format_header(columns, delimiter) + format_rows(cells, delimiter)

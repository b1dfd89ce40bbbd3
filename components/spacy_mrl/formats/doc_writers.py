"""Write a stream of Docs in any of the output formats."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from spacy.tokens import Doc, DocBin, Span

from ..doc.entities import get_morpheme_ents
from ..doc.exact_chars import get_exact_chars
from ..doc.gender_probe import get_gender_probe
from ..doc.token_morphemes import get_morphemes
from ..text.base_forms import find_base_form
from .columns.writer import SCHEMES, to_columns
from .conllu.fields import get_extras
from .conllu.writer import to_conllu
from .doc_tables import ENTITY_COLUMNS, MORPHEME_COLUMNS, entity_rows, morpheme_rows
from .docbin import TRANSFORMER_DATA
from .json_lines import to_json_line
from .tables import format_header, format_rows

JSON_FORMAT_VERSION = 1


class _Table(NamedTuple):
    columns: tuple[str, ...]
    list_rows: Callable[[Doc, str, int], Iterator[tuple[object, ...]]]
    delimiter: str


_TABLES = {
    "csv": _Table(MORPHEME_COLUMNS, morpheme_rows, ","),
    "tsv": _Table(MORPHEME_COLUMNS, morpheme_rows, "\t"),
    "entities": _Table(ENTITY_COLUMNS, entity_rows, ","),
}


class DocWriter:
    """`origin` says where a Doc came from: its `id` and, for a part of a file, its `offset`.

    `n_before` is how many Docs the earlier files of the same output hold.
    """

    def __init__(self, file: BinaryIO, form: str, n_before: int = 0) -> None:
        self._n_before = n_before
        self._file = file
        self._form = form
        self._docbin = DocBin(store_user_data=True)
        self.n_docs = 0
        if table := _TABLES.get(form):
            file.write(format_header(table.columns, table.delimiter).encode())

    def write(self, doc: Doc, origin: Mapping[str, Any]) -> None:
        if self._form == "spacy":
            if origin:
                doc.user_data["mrl_origin"] = json.dumps({"format": JSON_FORMAT_VERSION, **origin})
            doc.user_data.pop(TRANSFORMER_DATA, None)
            self._docbin.add(doc)
        else:
            self._file.write(self._as_text(doc, origin).encode())
        self.n_docs += 1

    def finish(self) -> None:
        if self._form == "spacy":
            self._file.write(self._docbin.to_bytes())

    def _as_text(self, doc: Doc, origin: Mapping[str, Any]) -> str:
        if self._form in SCHEMES:
            return to_columns(doc, self._form)
        if self._form == "jsonl":
            return to_json_line({"format": JSON_FORMAT_VERSION, **origin, **_to_json(doc)})
        number = str(self._n_before + self.n_docs + 1)
        if table := _TABLES.get(self._form):
            rows = table.list_rows(doc, str(origin.get("id", number)), origin.get("offset", 0))
            return format_rows(rows, table.delimiter)
        sentences = to_conllu(doc, doc_id=number)
        comments = {}
        has_comments = any(get_extras(token).comments for token in doc[:2])
        if origin and not origin.get("offset") and not has_comments:
            comments["newdoc id"] = origin["id"]
        if doc.cats:
            comments["category"] = max(doc.cats, key=doc.cats.__getitem__)
        lines = (f"# {key} = {' '.join(str(value).split())}\n" for key, value in comments.items())
        return sentences and "".join(lines) + sentences


def _to_json(doc: Doc) -> dict[str, Any]:
    """spaCy's own `Doc.to_json`, which `Doc.from_json` reads, and what our components add."""
    record = doc.to_json()
    for token, row in zip(doc, record["tokens"], strict=True):
        if morphemes := get_morphemes(token):
            row["morphemes"] = [morpheme._asdict() for morpheme in morphemes]
    for span, row in zip(doc.ents, record.get("ents", ()), strict=True):
        row["exact_chars"] = get_exact_chars(span)
        optional = {"base_form": find_base_form(span), "id": span.id_}
        row |= {key: value for key, value in optional.items() if value}
    if entities := get_morpheme_ents(doc):
        record["morpheme_ents"] = [
            {"start": e.start_char, "end": e.end_char, "label": e.label}
            | ({"id": e.id} if e.id else {})
            for e in entities
        ]
    owners: list[Doc | Span] = [doc, *doc.ents]
    for owner, row in zip(owners, [record, *record.get("ents", ())], strict=True):
        if probe := get_gender_probe(owner):
            shares = ("feminine_rate", "feminine_mass", "masculine_mass")
            row["gender_probe"] = {name: getattr(probe, name) for name in shares}
    return record

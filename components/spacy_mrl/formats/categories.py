"""Read a table of texts that each have one category, such as a sentiment corpus."""

import re
from collections.abc import Mapping
from pathlib import Path

from spacy.tokens import Doc

from ..doc.building import build_doc, neutral_vocab
from ..errors import FormatError
from .tables import read_table


def read_categories(
    path: str | Path,
    *,
    text_column: str,
    label_column: str,
    labels: Mapping[str, str],
    encoding: str | None = None,
) -> list[Doc]:
    """One Doc a row, with `doc.cats`. `labels` maps the table's values to category names.

    The texts are ready tokens, divided by white space.
    """
    vocab = neutral_vocab()
    docs = []
    for number, cells in read_table(path, [text_column, label_column], encoding):
        text, value = cells[text_column.lower()], cells[label_column.lower()]
        label = labels.get(value.strip()) or labels.get(value.strip().removesuffix(".0"))
        if label is None:
            cause = f"expected a label from {', '.join(labels)}, got {value[:40]!r}."
            raise FormatError(path, number, cause)
        if not text.strip():
            raise FormatError(path, number, "the text is empty.")
        parts = re.split(r"(\S+)", text)
        doc = build_doc(vocab, parts[1::2], parts[::2])
        doc.cats = {name: float(name == label) for name in labels.values()}
        docs.append(doc)
    return docs

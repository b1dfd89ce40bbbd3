"""Read NEMO's morpheme entities: a file of tokens, and a file of their segments with tag layers."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.biose import to_biose
from ...doc.building import build_doc, neutral_vocab
from ...doc.entities import project_entities
from ...doc.entity_layers import set_entity_layers
from ...doc.morpheme import Morpheme
from ...doc.token_morphemes import place_morphemes
from ...errors import FormatError
from ..lines import Line, read_blocks

_JOINER = "^"


def read_segment_columns(tokens: Path, segments: Path, *, n_layers: int) -> list[Doc]:
    """One Doc a sentence, whose morphemes have forms and entity tags only.

    A line of `tokens` has a token and its segments' tags joined by ^. A line of `segments` has a
    segment and its tag in each layer, the outermost first.
    """
    vocab = neutral_vocab()
    docs = []
    for token_lines, segment_lines in zip_longest(read_blocks(tokens), read_blocks(segments)):
        if token_lines is None:
            raise FormatError(segments, segment_lines[0].number, f"{tokens} ends before this.")
        if segment_lines is None:
            raise FormatError(tokens, token_lines[0].number, f"{segments} ends before this.")
        words = [_split_line(tokens, line, 1) for line in token_lines]
        rows = [_split_line(segments, line, n_layers) for line in segment_lines]
        if (expected := sum(len(tags) for _, tags in words)) != len(rows):
            cause = f"expected {expected} segments, as in {tokens}, but found {len(rows)}."
            raise FormatError(segments, segment_lines[0].number, cause)
        docs.append(_make_doc(vocab, words, rows))
    return docs


def _split_line(path: Path, line: Line, n_columns: int) -> tuple[str, list[str]]:
    word, *columns = line.text.strip().rsplit(maxsplit=n_columns)
    if len(columns) < n_columns:
        raise FormatError(path, line.number, f"expected a word and {n_columns} columns of tags.")
    tags = []
    for tag in _JOINER.join(columns).split(_JOINER):
        if not (biose := to_biose(tag)):
            raise FormatError(path, line.number, f"expected a tag such as O or B-PER, got {tag!r}.")
        tags.append(biose)
    return word, tags


def _make_doc(
    vocab: Vocab, words: Sequence[tuple[str, list[str]]], rows: Sequence[tuple[str, list[str]]]
) -> Doc:
    doc = build_doc(vocab, [word for word, _ in words], ["", *[" "] * (len(words) - 1), ""])
    morphemes = (Morpheme(form) for form, _ in rows)
    for token, (_, tags) in zip(doc, words, strict=True):
        place_morphemes(token, list(islice(morphemes, len(tags))))
    set_entity_layers(doc, list(zip(*(tags for _, tags in rows), strict=True)))
    doc.set_ents(project_entities(doc))
    return doc

"""Read entity corpora that give one token a line, with its tag in a column."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.biose import (
    ill_formed,
    nested_tags_to_spans,
    spans_to_layers,
    split_nested,
    tags_to_spans,
)
from ...doc.building import build_doc, neutral_vocab
from ...doc.entities import word_spans
from ...doc.entity_layers import set_entity_layers
from ...doc.morpheme import Morpheme
from ...doc.token_morphemes import place_morphemes
from ...doc.words import word_tokens
from ...errors import FormatError, MrlError, warn_of_lines
from ..conllu.fields import comment_value
from ..conllu.plus import TagColumnError
from ..lines import Line, group_blocks, read_lines
from .spaces import Row, check_labels_are_whole, join_cells, split_row
from .spreadsheet import to_plain_columns

_KEYED_COMMENT = re.compile(r"# +[\w:. -]+=")


class _Sentence(NamedTuple):
    text: Line | None
    rows: list[Row]


def read_columns(
    path: str | Path,
    vocab: Vocab | None = None,
    *,
    tag_column: int | None = None,
    encoding: str | None = None,
) -> list[Doc]:
    """Read BIO (IOB1 or IOB2) or BIOSE (also BMES, BILUO) columns as one Doc a sentence.

    Words are in the first column, or the second if the first numbers them. `tag_column` counts
    from 1, and is needed only where several columns hold different tags. A `# text` comment gives
    the spacing. Nested entities, as in S-GPE|E-ORG, go to `doc._.morpheme_ents`. Ill-formed BIOSE
    tags are read as conlleval reads them, with a warning.
    """
    vocab = neutral_vocab() if vocab is None else vocab
    return parse_columns(path, read_lines(path, encoding), vocab, tag_column)


def parse_columns(
    path: str | Path, lines: Iterable[Line], vocab: Vocab, tag_column: int | None
) -> list[Doc]:
    plain, word_index = to_plain_columns(list(lines))
    sentences = [s for block in group_blocks(plain) if (s := _split_rows(block)).rows]
    if not sentences:
        return []
    rows = [row for sentence in sentences for row in sentence.rows]
    word_index = int(_are_numbered(rows)) if word_index is None else word_index
    join_cells(path, rows, word_index)
    if tag_column and not any(split_nested(_cell(row, tag_column - 1)) for row in rows):
        raise TagColumnError(f"{path} has no entity tags in column {tag_column}.")
    tag_index = tag_column - 1 if tag_column else _find_tag_column(path, rows, word_index)
    all_tags = [[_read_tags(path, row, tag_index) for row in own.rows] for own in sentences]
    check_labels_are_whole(path, rows, tag_index)
    is_nested = any(len(own) > 1 for tags in all_tags for own in tags)
    is_biose = not is_nested and any(own[0][0] in "ES" for tags in all_tags for own in tags)
    docs, broken = [], []
    for sentence, tags in zip(sentences, all_tags, strict=True):
        docs.append(doc := build_doc(vocab, *_read_text(path, sentence, word_index)))
        layers = spans_to_layers(nested_tags_to_spans(tags), len(tags))
        doc.set_ents(word_spans(doc, tags_to_spans(layers[0])))
        if is_nested:  # `doc.ents` has no room for the inner entities, but morphemes have
            for token in word_tokens(doc):
                place_morphemes(token, [Morpheme(token.text)])
            set_entity_layers(doc, layers)
        if is_biose:
            broken += [sentence.rows[i].number for i in ill_formed([own[0] for own in tags])]
    warn_of_lines(path, "{} tags form no whole span", broken)
    return docs


def read_words(path: str | Path, block: Sequence[Line]) -> tuple[list[str], list[str]]:
    """One sentence's words, and the spaces around them. It needs no tags."""
    if not (sentence := _split_rows(block)).rows:
        return [], [""]
    join_cells(path, sentence.rows, index := int(_are_numbered(sentence.rows)))
    return _read_text(path, sentence, index)


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _are_numbered(rows: Sequence[Row]) -> bool:
    """A few numbers may be the words themselves, as are those that nothing but tags follows."""
    has_words = any(_cell(row, 1) and not split_nested(row.cells[1]) for row in rows)
    n_numbers = sum(row.cells[0][:1].isdecimal() for row in rows)
    return has_words and n_numbers > 0.8 * len(rows) and (rows[0].cells[0] == "1" or n_numbers > 3)


def _read_text(path: str | Path, sentence: _Sentence, index: int) -> tuple[list[str], list[str]]:
    words = [_cell(row, index).strip() for row in sentence.rows]
    if "" in words:
        raise FormatError(path, sentence.rows[words.index("")].number, "the word is empty.")
    return words, _find_gaps(path, sentence.text, words)


def _split_rows(block: Sequence[Line]) -> _Sentence:
    text = None
    rows: list[Row] = []
    for line in block:
        row = split_row(*line)
        if not rows and _is_comment(line.text, row.cells):
            if (value := comment_value(line.text, "text")) is not None:
                text = Line(line.number, value)
        elif row.cells[0] != "-DOCSTART-":
            rows.append(row)
    return _Sentence(text, rows)


def _is_comment(text: str, columns: Sequence[str]) -> bool:
    """A line such as "# O" or "#tag B-ORG" is a word, not a comment."""
    is_tagged = any(map(split_nested, columns[1:]))
    return text.startswith("#") and (bool(_KEYED_COMMENT.match(text)) or not is_tagged)


def _find_tag_column(path: str | Path, rows: Sequence[Row], word_index: int) -> int:
    candidates: dict[tuple[str, ...], int] = {}
    for index in range(max(len(row.cells) for row in rows)):
        values = tuple(_cell(row, index) for row in rows)
        if index != word_index and 2 * sum(bool(split_nested(v)) for v in values) >= len(values):
            candidates.setdefault(values, index)
    if len(candidates) > 1:
        numbers = " and ".join(str(index + 1) for index in candidates.values())
        remedy = "Choose with --tag-column, or tag_column in Python and tasks.yml."
        raise MrlError(f"{path}: columns {numbers} hold different tags. {remedy}")
    if not candidates:
        cause = "found no column of tags such as O and B-PER. Divide columns by tabs or spaces."
        raise FormatError(path, rows[0].number, cause)
    return next(iter(candidates.values()))


def _read_tags(path: str | Path, row: Row, index: int) -> list[str]:
    if tags := split_nested(cell := _cell(row, index)):
        return tags
    cause = f"expected a tag such as O or B-PER in column {index + 1}, got {cell!r}."
    raise FormatError(path, row.number, cause)


def _find_gaps(path: str | Path, text: Line | None, words: Sequence[str]) -> list[str]:
    if text is None:
        return ["", *[" "] * (len(words) - 1), ""]
    gaps = [""]
    rest = text.text
    for word in words:
        if not rest.startswith(word):
            cause = f"the text doesn't match the tokens: expected {word!r} at {rest[:20]!r}."
            raise FormatError(path, text.number, cause)
        after = rest[len(word) :]
        rest = after.lstrip()
        gaps.append("" if rest == after else " ")
    if rest:
        raise FormatError(path, text.number, f"the tokens end before the text's {rest[:20]!r}.")
    return gaps

"""Read entity corpora that give one token a line, with its tag in a column."""

import re
import warnings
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
from ...errors import FormatError, MrlError, Report, stop
from ..conllu.fields import comment_value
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
    path: str | Path,
    lines: Iterable[Line],
    vocab: Vocab,
    tag_column: int | None,
    report: Report = stop,
) -> list[Doc]:
    """A `tag_column` that holds no tag goes to `report`, and the file's own is then looked for."""
    plain, word_index = to_plain_columns(list(lines))
    sentences = [s for block in group_blocks(plain) if (s := _split_rows(block)).rows]
    if not sentences:
        return []
    rows = [row for sentence in sentences for row in sentence.rows]
    join_cells(path, rows, word_index or int(all(map(_is_numbered, sentences))))
    word_index = int(all(map(_is_numbered, sentences))) if word_index is None else word_index
    if tag_column and not any(split_nested(_cell(row, tag_column - 1)) for row in rows):
        report(_no_tag(path, rows[0], tag_column - 1))
        tag_column = None
    tag_index = tag_column - 1 if tag_column else _find_tag_column(path, rows, word_index)
    all_tags = [_read_tags(path, sentence, tag_index) for sentence in sentences]
    check_labels_are_whole(path, rows, tag_index)
    is_nested = any(len(own) > 1 for tags in all_tags for own in tags)
    if not is_nested:
        _warn_of_ill_formed(path, sentences, [[own[0] for own in tags] for tags in all_tags])
    docs = []
    for sentence, tags in zip(sentences, all_tags, strict=True):
        doc = build_doc(vocab, *_read_text(path, sentence, word_index))
        layers = spans_to_layers(nested_tags_to_spans(tags), len(tags))
        doc.set_ents(word_spans(doc, tags_to_spans(layers[0])))
        if is_nested:  # `doc.ents` has no room for the inner entities, but morphemes have
            for token in word_tokens(doc):
                place_morphemes(token, [Morpheme(token.text)])
            set_entity_layers(doc, layers)
        docs.append(doc)
    return docs


def read_words(path: str | Path, block: Sequence[Line]) -> tuple[list[str], list[str]]:
    """One sentence's words, and the spaces around them. It needs no tags."""
    sentence = _split_rows(block)
    if not sentence.rows:
        return [], [""]
    numbers = [row.cells[0] if len(row.cells) > 1 else "" for row in sentence.rows]
    is_numbered = numbers == [str(n) for n in range(1, len(numbers) + 1)]
    join_cells(path, sentence.rows, int(is_numbered))
    is_tagged = split_nested(_cell(sentence.rows[0], 1))
    return _read_text(path, sentence, int(is_numbered and not is_tagged))


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _is_numbered(sentence: _Sentence) -> bool:
    first = sentence.rows[0].cells
    return first[0] == "1" and len(first) > 2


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


def _read_tags(path: str | Path, sentence: _Sentence, index: int) -> list[list[str]]:
    tags = []
    for row in sentence.rows:
        if not (biose := split_nested(_cell(row, index))):
            raise _no_tag(path, row, index)
        tags.append(biose)
    return tags


def _no_tag(path: str | Path, row: Row, index: int) -> FormatError:
    cause = f"expected a tag such as O or B-PER in column {index + 1}, got {_cell(row, index)!r}."
    return FormatError(path, row.number, cause)


def _warn_of_ill_formed(
    path: str | Path, sentences: Sequence[_Sentence], all_tags: Sequence[list[str]]
) -> None:
    lines = [
        sentence.rows[i].number
        for sentence, tags in zip(sentences, all_tags, strict=True)
        for i in ill_formed(tags)
    ]
    if lines and any(tag[0] in "ES" for tags in all_tags for tag in tags):
        message = f"{path}: {len(lines)} tags form no whole span, the first at line {lines[0]}."
        warnings.warn(message, stacklevel=3)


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

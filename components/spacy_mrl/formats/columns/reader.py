"""Read entity corpora that give one token a line, with its tag in a column."""

import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.biose import ill_formed, tags_to_spans, to_biose
from ...doc.building import build_doc, neutral_vocab
from ...doc.entities import word_spans
from ...errors import FormatError, MrlError
from ..conllu.fields import comment_value
from ..lines import Line, read_blocks

_KEYED_COMMENT = re.compile(r"# +[\w:. -]+=")


class _Sentence(NamedTuple):
    text: Line | None
    rows: list[tuple[int, list[str]]]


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
    the spacing. Ill-formed BIOSE tags are read as conlleval reads them, with a warning.
    """
    vocab = neutral_vocab() if vocab is None else vocab
    return parse_columns(path, read_blocks(path, encoding), vocab, tag_column)


def parse_columns(
    path: str | Path, blocks: Iterable[list[Line]], vocab: Vocab, tag_column: int | None
) -> list[Doc]:
    sentences = [s for block in blocks if (s := _split_rows(block)).rows]
    if not sentences:
        return []
    _join_spaced_words(sentences)
    word_index = int(all(s.rows[0][1][0] == "1" and len(s.rows[0][1]) > 2 for s in sentences))
    tag_index = tag_column - 1 if tag_column else _find_tag_column(path, sentences, word_index)
    all_tags = [_read_tags(path, sentence, tag_index) for sentence in sentences]
    if any(tag[0] in "ES" for tags in all_tags for tag in tags):
        _warn_of_ill_formed(path, sentences, all_tags)
    docs = []
    for sentence, tags in zip(sentences, all_tags, strict=True):
        words = [columns[word_index] for _, columns in sentence.rows]
        if "" in words:
            raise FormatError(path, sentence.rows[words.index("")][0], "the word is empty.")
        doc = build_doc(vocab, words, _find_gaps(path, sentence.text, words))
        doc.set_ents(word_spans(doc, tags_to_spans(tags)))
        docs.append(doc)
    return docs


def _split_rows(block: Sequence[Line]) -> _Sentence:
    text = None
    rows: list[tuple[int, list[str]]] = []
    for line in block:
        columns = [column.strip() for column in line.text.split("\t")]
        if len(line.text.strip().split("\t")) == 1:
            columns = line.text.split()
        if not rows and _is_comment(line.text, columns):
            if (value := comment_value(line.text, "text")) is not None:
                text = Line(line.number, value)
        elif columns[0] != "-DOCSTART-":
            rows.append((line.number, columns))
    return _Sentence(text, rows)


def _is_comment(text: str, columns: Sequence[str]) -> bool:
    """A line such as "# O" or "#tag B-ORG" is a word, not a comment."""
    is_tagged = any(map(to_biose, columns[1:]))
    return text.startswith("#") and (bool(_KEYED_COMMENT.match(text)) or not is_tagged)


def _join_spaced_words(sentences: Sequence[_Sentence]) -> None:
    """In a file of word and tag, a row with more columns has a word with spaces in it."""
    rows = [columns for sentence in sentences for _, columns in sentence.rows]
    if 2 * sum(len(columns) == 2 for columns in rows) > len(rows):
        for columns in rows:
            if len(columns) > 2 and to_biose(columns[-1]) and not any(map(to_biose, columns[1:-1])):
                columns[:-1] = [" ".join(columns[:-1])]


def _find_tag_column(path: str | Path, sentences: Sequence[_Sentence], word_index: int) -> int:
    rows = [columns for sentence in sentences for _, columns in sentence.rows]
    candidates: dict[tuple[str, ...], int] = {}
    for index in range(word_index + 1, max(map(len, rows))):
        values = tuple(row[index] if index < len(row) else "" for row in rows)
        if 2 * sum(bool(to_biose(value)) for value in values) >= len(values):
            candidates.setdefault(values, index)
    if len(candidates) > 1:
        numbers = " and ".join(str(index + 1) for index in candidates.values())
        remedy = "Choose with --tag-column, or tag_column in Python and tasks.yml."
        raise MrlError(f"{path}: columns {numbers} hold different tags. {remedy}")
    if not candidates:
        cause = "found no column of tags such as O and B-PER. Divide columns by tabs or spaces."
        raise FormatError(path, sentences[0].rows[0][0], cause)
    return next(iter(candidates.values()))


def _read_tags(path: str | Path, sentence: _Sentence, index: int) -> list[str]:
    tags = []
    for number, columns in sentence.rows:
        tag = columns[index] if index < len(columns) else ""
        if not (biose := to_biose(tag)):
            cause = f"expected a tag such as O or B-PER in column {index + 1}, got {tag!r}."
            raise FormatError(path, number, cause)
        tags.append(biose)
    return tags


def _warn_of_ill_formed(
    path: str | Path, sentences: Sequence[_Sentence], all_tags: Sequence[list[str]]
) -> None:
    lines = [
        sentence.rows[i][0]
        for sentence, tags in zip(sentences, all_tags, strict=True)
        for i in ill_formed(tags)
    ]
    if lines:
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

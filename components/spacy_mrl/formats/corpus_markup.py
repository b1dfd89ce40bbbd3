"""The text inside a corpus's markup: CoNLL-U, vertical files and wikiextractor's output."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from .kinds import InputFormat
from .lines import Line

_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*)(\s[^<>]*)?/?>\s*")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=\s?(.*)")
_CONLLU_ROW = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?\t([^\t]+)\t")
_WIKI_START = re.compile(r"<doc id=[^>]*>\s*")
_JSON_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_BOUNDARIES = frozenset({"s", "p", "doc", "text", "head", "seg"})
# Where no tag ends a sentence, a stop does after this many tokens, and anything after ten times it.
_LONG_SENTENCE = 200


def sniff_format(sample: Sequence[str]) -> InputFormat:
    if not (rows := [line for line in sample if line.strip() and not line.startswith("#")]):
        return InputFormat.TEXT
    if _JSON_START.match(rows[0]):
        return InputFormat.JSONL
    if all(map(_CONLLU_ROW.match, rows)) and not _has_sentences(rows, column=1):
        return InputFormat.CONLLU
    words = [row for row in rows if not _TAG.fullmatch(row)]
    is_marked_up = len(words) < len(rows) or all("\t" in row for row in rows)
    has_columns = any("\t" in row for row in words)
    has_inner_tags = any(_TAG.fullmatch(row) and "doc" not in row[:5] for row in rows)
    if _WIKI_START.fullmatch(rows[0]) and not has_columns and not has_inner_tags:
        return InputFormat.WIKI
    is_vertical = is_marked_up and not any(_has_sentences(words, column) for column in (0, -1))
    return InputFormat.VERTICAL if is_vertical else InputFormat.TEXT


def conllu_text(rows: Iterable[Line]) -> str:
    """A sentence's `# text`, or else its tokens."""
    tokens, covered = [], 0
    for _, line in rows:
        if (comment := _TEXT_COMMENT.match(line)) and comment[1]:
            return comment[1]
        if row := _CONLLU_ROW.match(line):
            first, mark, last, form = row.groups()
            if mark != "." and int(first) > covered:
                tokens.append(form if "SpaceAfter=No" in line else form + " ")
                covered = int(last or first)
    return "".join(tokens).rstrip()


def vertical_sentences(lines: Iterable[Line]) -> Iterator[Line]:
    tokens: list[str] = []
    first = 0
    for number, line in chain(lines, [Line(0, "")]):
        first = first if tokens else number
        if tag := _TAG.fullmatch(line):
            is_end = tag[2].lower() in _BOUNDARIES
            if tag[2] == "g" and tokens:
                tokens[-1] = tokens[-1].rstrip()
        else:
            word = html.unescape(line.partition("\t")[0].strip())
            tokens.append(word + " ")
            limit = _LONG_SENTENCE if word in (".", "!", "?") else 10 * _LONG_SENTENCE
            is_end = not line.strip() or len(tokens) > limit
        if is_end:
            if text := "".join(tokens).strip():
                yield Line(first, text)
            tokens = []


def wiki_articles(lines: Iterator[Line]) -> Iterator[Line]:
    held: list[str] = []
    first = 1
    for number, line in chain(lines, [Line(0, "</doc>")]):
        if _WIKI_START.fullmatch(line):
            first = number
            next(lines, None)  # the title
        elif line.strip() != "</doc>":
            held.append(html.unescape(line))
        elif text := "".join(held).strip():
            yield Line(first, text)
            held = []


def _has_sentences(rows: Sequence[str], column: int) -> bool:
    return sum(" " in row.rstrip().split("\t")[column].strip() for row in rows) > len(rows) / 10

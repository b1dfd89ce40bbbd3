"""The text in a corpus's markup: CoNLL-U, vertical files and wikiextractor's output."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .lines import Line

XML_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*)(\s[^<>]*)?/?>\s*")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=\s?(.*)")
CONLLU_ROW = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?\t([^\t]+)\t")
WIKI_START = re.compile(r"<doc id=[^>]*>\s*")
_BOUNDARIES = frozenset({"s", "p", "doc", "text", "head", "seg"})
# Where no tag ends a sentence, a stop does after this many tokens, and anything after ten times it.
_LONG_SENTENCE = 200


def conllu_text(rows: Iterable[Line]) -> str:
    """A sentence's `# text`, or else its tokens."""
    tokens, covered = [], 0
    for _, line in rows:
        if (comment := _TEXT_COMMENT.match(line)) and comment[1]:
            return comment[1]
        if row := CONLLU_ROW.match(line):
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
        if tag := XML_TAG.fullmatch(line):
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
        if WIKI_START.fullmatch(line):
            first = number
            next(lines, None)  # the title
        elif line.strip() != "</doc>":
            held.append(html.unescape(line))
        elif text := "".join(held).strip():
            yield Line(first, text)
            held = []

"""Stream the text of a corpus of any size: plain lines, CoNLL-U or vertical."""

import html
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path

from .lines import content_suffix, read_lines

_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*)(\s[^<>]*)?/?>\s*")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=\s?(.*)")
_CONLLU_ROW = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?\t([^\t]+)\t")
_BOUNDARIES = frozenset({"s", "p", "doc", "text", "head", "seg"})
_SAMPLE_LINES = 50
# Where no tag ends a sentence, a stop does after this many tokens, and anything after ten times it.
_LONG_SENTENCE = 200


class CorpusFormat(StrEnum):
    TEXT = "text"
    CONLLU = "conllu"
    VERTICAL = "vertical"


_SUFFIXES = {
    ".conllu": CorpusFormat.CONLLU,
    ".vert": CorpusFormat.VERTICAL,
    ".vrt": CorpusFormat.VERTICAL,
}


def read_corpus_text(
    path: str | Path, form: CorpusFormat | None = None, encoding: str | None = None
) -> Iterator[str]:
    """Each line of plain text, or each sentence. The name or the first lines tell the format."""
    lines = (line.text for line in read_lines(path, encoding))
    sample = list(islice(lines, _SAMPLE_LINES))
    form = form or _SUFFIXES.get(content_suffix(path)) or _sniff(sample)
    read = {CorpusFormat.CONLLU: _conllu_sentences, CorpusFormat.VERTICAL: _vertical_sentences}
    return filter(None, map(str.strip, read.get(form, iter)(chain(sample, lines))))


def _sniff(sample: list[str]) -> CorpusFormat:
    rows = [line for line in sample if line.strip() and not line.startswith("#")]
    if rows and all(map(_CONLLU_ROW.match, rows)):
        return CorpusFormat.CONLLU
    words = [row.partition("\t")[0].strip() for row in rows if not _TAG.fullmatch(row)]
    is_marked_up = len(words) < len(rows) or all("\t" in row for row in rows)
    has_a_word_a_line = sum(" " in word for word in words) <= len(words) / 10
    return CorpusFormat.VERTICAL if is_marked_up and has_a_word_a_line else CorpusFormat.TEXT


def _conllu_sentences(lines: Iterable[str]) -> Iterator[str]:
    text, covered = "", 0
    tokens: list[str] = []
    for line in chain(lines, [""]):
        if not line.strip():
            yield text or "".join(tokens)
            text, tokens, covered = "", [], 0
        elif comment := _TEXT_COMMENT.match(line):
            text = comment[1]
        elif not text and (row := _CONLLU_ROW.match(line)):
            first, mark, last, form = row.groups()
            if mark != "." and int(first) > covered:
                tokens.append(form if "SpaceAfter=No" in line else form + " ")
                covered = int(last or first)


def _vertical_sentences(lines: Iterable[str]) -> Iterator[str]:
    tokens: list[str] = []
    for line in chain(lines, [""]):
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
            yield "".join(tokens)
            tokens = []

"""Stream the paragraphs of raw text as it is published: plain, in JSONL or from wikiextractor."""

import html
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain, dropwhile

from .json_lines import parse_json_line, take_text
from .lines import Line, content_suffix, read_lines

_KEYS = ("text", "content")  # OSCAR's releases have one or the other
_WIKI_START = re.compile(r"<doc id=[^>]*>\s*")
_JSON_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')


class RawFormat(StrEnum):
    TEXT = "text"
    LINES = "lines"
    JSONL = "jsonl"
    WIKI = "wiki"


def read_paragraphs(
    path: str, form: RawFormat | None, column: str | None, encoding: str | None
) -> Iterator[str]:
    """Each line of the text. The suffix or the first line tells the format."""
    lines = _from_first_text(path, encoding)
    if (first := next(lines, None)) is None:
        return iter(())
    form = form or _sniff(path, first.text)
    if form == RawFormat.JSONL:
        return _read_records(path, chain([first], lines), column)
    texts = (line.text for line in chain([first], lines))
    return _read_articles(texts) if form == RawFormat.WIKI else texts


def is_plain(path: str) -> bool:
    first = next(_from_first_text(path, None), None)
    return first is None or _sniff(path, first.text) == RawFormat.TEXT


def _from_first_text(path: str, encoding: str | None) -> Iterator[Line]:
    return dropwhile(lambda line: not line.text.strip(), read_lines(path, encoding))


def _sniff(path: str, first: str) -> RawFormat:
    if content_suffix(path) in (".jsonl", ".ndjson") or _JSON_START.match(first):
        return RawFormat.JSONL
    return RawFormat.WIKI if _WIKI_START.fullmatch(first) else RawFormat.TEXT


def _read_records(path: str, lines: Iterable[Line], column: str | None) -> Iterator[str]:
    keys = [column] if column else _KEYS
    for number, line in lines:
        if not line.strip():
            continue
        record = parse_json_line(path, number, line, ())
        text = take_text(path, number, record, keys)
        is_article = {"revid", "title"} <= record.keys()  # from wikiextractor --json
        yield from (html.unescape(text) if is_article else text).splitlines()


def _read_articles(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if _WIKI_START.fullmatch(line):
            next(lines, None)  # the title
        elif line.strip() != "</doc>":
            yield html.unescape(line)

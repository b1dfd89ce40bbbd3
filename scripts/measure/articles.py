"""Real texts with model-labelled mentions. `data/mentions.jsonl` has their offsets, not the text.

A record has the numbers, from 0, of its sentences in a public file. A mention has its sentence's
number, its offsets in that, its label, and a number that is the same for one referent.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from spacy_mrl.formats.conllu.fields import comment_value
from spacy_mrl.formats.json_lines import read_json_lines
from spacy_mrl.formats.lines import read_blocks, read_lines
from spacy_mrl.studies.workflow.project import ASSETS

_LABELS = Path(__file__).parent / "data" / "mentions.jsonl"


class Labelled(NamedTuple):
    start: int
    end: int
    label: str
    referent: int


class Article(NamedTuple):
    text: str
    """A sentence a line."""
    mentions: list[Labelled]


def read_articles(lang: str, split: str) -> Iterator[Article]:
    """The splits are dev, test and, for unconnected sentences of Serbian fiction, novels."""
    for record in read_json_lines(_LABELS):
        if (record["lang"], record["split"]) == (lang, split):
            lines = [_read_sentences(record["file"])[number] + "\n" for number in record["lines"]]
            at = dict(zip(record["lines"], accumulate(map(len, lines), initial=0), strict=False))
            mentions = [
                Labelled(at[n] + a, at[n] + b, *rest) for n, a, b, *rest in record["mentions"]
            ]
            yield Article("".join(lines), mentions)


@cache
def _read_sentences(name: str) -> list[str]:
    path = ASSETS / name
    if path.suffix == ".bmes":
        return [" ".join(line.text.split()[0] for line in block) for block in read_blocks(path)]
    lines = [line.text.strip() for line in read_lines(path)]
    if path.suffix == ".conllu":
        return [text for line in lines if (text := comment_value(line, "text"))]
    return lines

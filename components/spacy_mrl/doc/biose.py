"""BIOSE tags: Begin, Inside, Outside, Single, End."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# A label may have spaces, but a row of tags such as "B-PER I-PER O" is not one tag.
_LABEL = r"[^\s|^]+(?:[ \xa0](?!O(?!\S)|[BIESMLU]-[A-Z]{2})[^\s|^]+)*"
_TAG = re.compile(rf"[Oo]|(?i:[BIESMLU])[-_]{_LABEL}")
_NESTING = re.compile(r"[|+,;#](?=O\b|[BIESMLU][-_])")
_OTHER_LETTERS = str.maketrans("MLU", "IES")


class TagSpan(NamedTuple):
    start: int
    end: int
    label: str


def to_biose(tag: str) -> str | None:
    """A BIO, BIOSE, BMES or BILUO tag in BIOSE's letters, or None if it is none of those."""
    if not _TAG.fullmatch(tag):
        return None
    return tag[0].upper().translate(_OTHER_LETTERS) + (tag[1:] and f"-{tag[2:]}")


def split_nested(cell: str) -> list[str] | None:
    """The BIOSE tags of a cell such as S-GPE|E-ORG, or None if it holds anything else."""
    tags = [to_biose(tag) or "" for tag in _NESTING.split(cell)]
    return tags if all(tags) else None


def tag_set(labels: Iterable[str]) -> list[str]:
    return ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BIES")]


def tag_labels(tags: Iterable[str]) -> list[str]:
    return sorted({tag[2:] for tag in tags} - {""})


def can_follow(previous: str, tag: str) -> bool:
    """Whether two tags may be neighbours. The edge of a sequence counts as "O"."""
    if previous[0] in "BI":
        return tag[0] in "IE" and tag[1:] == previous[1:]
    return tag[0] in "OBS"


def spans_to_tags(spans: Iterable[TagSpan], length: int) -> list[str]:
    tags = ["O"] * length
    for start, end, label in spans:
        prefixes = "S" if end - start == 1 else "B" + "I" * (end - start - 2) + "E"
        tags[start:end] = [f"{prefix}-{label}" for prefix in prefixes]
    return tags


def spread_tag(tag: str, length: int) -> list[str]:
    """The tags of the parts of a word that has this one."""
    if length == 1 or tag in ("", "O"):
        return [tag] * length
    first, last = "B" if tag[0] in "BS" else "I", "E" if tag[0] in "ES" else "I"
    return [prefix + tag[1:] for prefix in first + "I" * (length - 2) + last]


def tags_to_spans(tags: Sequence[str]) -> list[TagSpan]:
    """Spans as conlleval reads them, IOB1 and IOB2 too: a tag that continues no span opens one.

    "" is an unknown tag, and a span that may run on into one is left out.
    """
    spans: list[TagSpan] = []
    framed = ["O", *tags, "O"]
    for i in [i for i, tag in enumerate(tags) if tag not in ("O", "")]:
        if tags[i][0] in "IE" and can_follow(framed[i] or "O", tags[i]):
            spans[-1] = spans[-1]._replace(end=i + 1)
        else:
            spans.append(TagSpan(i, i + 1, tags[i][2:]))
    return [
        span
        for span in spans
        if (framed[span.start] or tags[span.start][0] in "BS")
        and (framed[span.end + 1] or tags[span.end - 1][0] in "ES")
    ]


def nested_tags_to_spans(rows: Sequence[Sequence[str]]) -> list[TagSpan]:
    """Each row has a word's tags in any order. As in conlleval, a stray I or E opens a span."""
    spans: list[TagSpan] = []
    unfinished: list[int] = []
    for i, tags in enumerate(rows):
        waiting, unfinished = unfinished, []
        for tag in sorted((tag for tag in tags if tag != "O"), key=lambda t: "IEBS".index(t[0])):
            fitting = [k for k in waiting if spans[k].label == tag[2:] and tag[0] in "IE"]
            if fitting:
                waiting.remove(k := fitting[0])
                spans[k] = spans[k]._replace(end=i + 1)
            else:
                k = len(spans)
                spans.append(TagSpan(i, i + 1, tag[2:]))
            if tag[0] in "BI":
                unfinished.append(k)
    return spans


def spans_to_layers(spans: Iterable[TagSpan], length: int) -> list[list[str]]:
    """Tags in layers, the outermost first. A span goes into the first that has room for it."""
    layers: list[list[TagSpan]] = [[]]
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        free = next((layer for layer in layers if not layer or layer[-1].end <= span.start), None)
        if free is None:
            layers.append(free := [])
        free.append(span)
    return [spans_to_tags(layer, length) for layer in layers]


def ill_formed(tags: Sequence[str]) -> list[int]:
    """The positions of entity tags that are part of no well-formed BIOSE span."""
    whole = [
        span
        for span in tags_to_spans(tags)
        if tags[span.start][0] in "BS" and tags[span.end - 1][0] in "ES"
    ]
    sound = spans_to_tags(whole, len(tags))
    return [i for i, tag in enumerate(tags) if tag and tag != sound[i]]

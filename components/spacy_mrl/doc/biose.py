"""BIOSE tags: Begin, Inside, Outside, Single, End."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

_TAG = re.compile(r"O|[BIESMLU]-\S+")
_OTHER_LETTERS = str.maketrans("MLU", "IES")


class TagSpan(NamedTuple):
    start: int
    end: int
    label: str


def to_biose(tag: str) -> str | None:
    """A BIO, BIOSE, BMES or BILUO tag in BIOSE's letters, or None if it is none of those."""
    return tag[0].translate(_OTHER_LETTERS) + tag[1:] if _TAG.fullmatch(tag) else None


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


def tags_to_spans(tags: Sequence[str]) -> list[TagSpan]:
    """Spans as conlleval reads them, IOB1 and IOB2 too: a tag that continues no span opens one.

    "" is an unknown tag, and a span that may run on into one is left out.
    """
    spans: list[TagSpan] = []
    for i, (previous, tag) in enumerate(pairwise(["O", *(tag or "O" for tag in tags)])):
        if tag[0] in "IE" and can_follow(previous, tag):
            spans[-1] = spans[-1]._replace(end=i + 1)
        elif tag != "O":
            spans.append(TagSpan(i, i + 1, tag[2:]))
    framed = ["O", *tags, "O"]
    return [
        span
        for span in spans
        if (framed[span.start] or tags[span.start][0] in "BS")
        and (framed[span.end + 1] or tags[span.end - 1][0] in "ES")
    ]


def ill_formed(tags: Sequence[str]) -> list[int]:
    """The positions of entity tags that are part of no well-formed BIOSE span."""
    whole = [
        span
        for span in tags_to_spans(tags)
        if tags[span.start][0] in "BS" and tags[span.end - 1][0] in "ES"
    ]
    sound = spans_to_tags(whole, len(tags))
    return [i for i, tag in enumerate(tags) if tag and tag != sound[i]]

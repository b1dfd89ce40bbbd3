"""Strings that a user wants cut in a way of their own."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from typing import Any

import regex
from spacy.attrs import NORM, ORTH, intify_attrs

from ..errors import MrlError

Place = tuple[int, int]
Listed = dict[str, list[tuple[str, str | None]]]
"""For each string, the text and any norm of its tokens."""


class SpecialCases:
    def __init__(self, listed: Listed | None = None) -> None:
        self.listed = listed or {}
        self._pattern: regex.Pattern[str] | None = None

    def add(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        parts = [intify_attrs(dict(substring)) for substring in substrings]
        texts = [part.get(ORTH, "") for part in parts]
        if "".join(texts) != string or not string or not all(t and t == t.strip() for t in texts):
            raise MrlError(f"Expected ORTH values that spell {string!r}, got {texts}.")
        if any(part.keys() - {ORTH, NORM} for part in parts):
            raise MrlError("A special case can set only ORTH and NORM.")
        self.listed[string] = [(part[ORTH], part.get(NORM)) for part in parts]
        self._pattern = None

    def apply(self, text: str, places: list[Place]) -> tuple[list[Place], dict[int, str]]:
        """Cut anew each run of whole tokens that is listed. Norms are given by their offsets."""
        self._pattern = self._pattern or regex.compile(r"(?<!\w)\L<all>(?!\w)", all=self.listed)
        starts, ends = [start for start, _ in places], [end for _, end in places]
        found, norms, done = [], dict[int, str](), 0
        for match in self._pattern.finditer(text):
            first, last = bisect_left(starts, match.start()), bisect_right(ends, match.end())
            if first < last and (starts[first], ends[last - 1]) == match.span():
                found += places[done:first]
                position, done = match.start(), last
                for part, norm in self.listed[match[0]]:
                    found.append((position, position + len(part)))
                    norms |= {position: norm} if norm else {}
                    position += len(part)
        return found + places[done:], norms

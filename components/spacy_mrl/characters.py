"""Kinds of character, for code that must work without importing spaCy."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import regex

INVISIBLE = r"\p{Default_Ignorable_Code_Point}\p{Cc}"
"""Direction, zero-width and control characters, for use inside a character class."""

BLANK = regex.compile(rf"[\s{INVISIBLE}]+")


class Normalised(NamedTuple):
    """Text as a model reads it."""

    text: str
    offsets: Sequence[int]
    """Where each of its characters, and its end, lie in the text as written."""


def fold_case(text: str) -> str:
    """Lower case that keeps every offset, unlike `str.lower` on İ."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(char.lower()[0] for char in text)


def count_shared(word: str, other: str) -> int:
    """The letters that both start with."""
    return sum(takewhile(bool, map(eq, word, other)))


def is_blank(text: str) -> bool:
    if text.isalpha() or "!" <= text < "\x7f":  # most words, and most punctuation
        return False
    return not text or bool(BLANK.fullmatch(text))

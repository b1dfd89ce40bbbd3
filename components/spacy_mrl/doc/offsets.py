"""Find the letters of a token that each of its morphemes stands for."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..characters import fold_case


class Match(NamedTuple):
    """A run of letters that a token and a form have in common."""

    in_token: int
    in_form: int
    size: int


def longest_match(token: str, form: str) -> Match:
    if form in token:
        return Match(token.index(form), 0, len(form))
    # `autojunk` only acts past 200 letters, where it keeps the search from being quadratic.
    return Match(*SequenceMatcher(None, token, form, autojunk=True).find_longest_match())


def align_forms(token: str, forms: Sequence[str]) -> list[tuple[int, int]]:
    """Share out all of a token's letters, in order. An unwritten form gets an empty range."""
    # Treebanks mark the open side of a clitic with an underscore, which is not a letter of it.
    bare = [fold_case(form if form in token else form.strip("_")) for form in forms]
    if "".join(bare) == fold_case(token):
        sizes = [len(form) for form in bare]
    else:
        sizes = _share_letters(bare, _anchor(fold_case(token), bare, 0), len(token))
    ranges = []
    start = 0
    for end in accumulate(sizes):
        while 0 < end < len(token) and unicodedata.combining(token[end]):  # with its letter
            end += 1
        ranges.append((start, end))
        start = end
    return ranges


def _anchor(letters: str, forms: Sequence[str], offset: int) -> list[Match | None]:
    """Pin the form with the longest match, then do the same on either side of it."""
    matches = [longest_match(letters, form) for form in forms]
    if not any(match.size for match in matches):
        return [None] * len(forms)
    best = max(range(len(forms)), key=lambda i: (matches[i].size, matches[i].in_form == 0))
    start, in_form, size = matches[best]
    return [
        *_anchor(letters[:start], forms[:best], offset),
        Match(offset + start, in_form, size),
        *_anchor(letters[start + size :], forms[best + 1 :], offset + start + size),
    ]


def _share_letters(forms: Sequence[str], anchors: Sequence[Match | None], length: int) -> list[int]:
    """How many letters each form gets: its match, and the gaps that it best accounts for."""
    sizes = [anchor.size if anchor else 0 for anchor in anchors]
    pinned = [(i, anchor) for i, anchor in enumerate(anchors) if anchor]
    if not pinned:
        return [length, *sizes[1:]]
    sizes[0] += pinned[0][1].in_token
    sizes[-1] += length - pinned[-1][1].in_token - pinned[-1][1].size
    for (left, before), (right, after) in pairwise(pinned):
        if before.in_form + before.size < len(forms[left]):
            owner = left  # its ending changed
        elif after.in_form > 0 or all(forms[left + 1 : right]):
            owner = right
        else:
            owner = left + 1  # a placeholder that has no letters of its own
        sizes[owner] += after.in_token - before.in_token - before.size
    return sizes

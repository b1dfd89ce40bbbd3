"""Guess the capitals of a sentence that was typed all in one case."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from ...word_caches import word_cache
from .alphabet import lookup_form
from .lexicon import is_listed
from .resources import DATA, load_data

USUAL_CASE = DATA / "usual_case.txt"

_MIN_STEM = 4
_MAX_ENDING = 3
# All capitals may still have endings in lower case, as in NATO-a.
_MOSTLY = 0.8


def restore_case(words: Sequence[str]) -> tuple[str, ...]:
    """A sentence that has both cases, or just one word, is left as it is."""
    text = "".join(words)
    n_upper = sum(map(str.isupper, text))
    is_caseless = not n_upper or n_upper > _MOSTLY * sum(map(str.isalpha, text))
    wordy = [i for i, word in enumerate(words) if word[0].isalpha()] if is_caseless else []
    if len(wordy) < 2:
        return tuple(words)
    lower = [word.lower() for word in words]
    restored = [usual_case(word) or guess_case(word) for word in lower]
    for i, pair in enumerate(map(" ".join, pairwise(lower))):
        if usual := usual_case(pair):
            restored[i : i + 2] = usual.split()
    restored[wordy[0]] = restored[wordy[0]][0].upper() + restored[wordy[0]][1:]
    return tuple(restored)


def usual_case(text: str) -> str | None:
    """How corpora write a lower-case word or pair, where that is not as `guess_case` has it."""
    return _read_usual_case().get(text)


@cache
def _read_usual_case() -> dict[str, str]:
    return {text.lower(): text for text in USUAL_CASE.read_text("utf-8").splitlines()[1:]}


@word_cache
def guess_case(word: str) -> str:
    """As the lexicon has the word, or another form of it. What it lacks is taken for a name."""
    head, hyphen, rest = word.partition("-")
    form, endings = lookup_form(head), load_data("declension")["common_endings"]
    if not form.isalpha():
        return word
    if rest in endings and len(form) <= _MIN_STEM + 1:
        return head.upper() + hyphen + rest
    stems = (form[: len(form) - size] for size in range(_MAX_ENDING + 1))
    relatives = ([s + e for e in ("", *endings)] for s in stems if len(s) >= _MIN_STEM)
    for forms in ([form], *relatives):
        for change in (str.lower, str.capitalize, str.upper):
            if any(is_listed(change(other)) for other in forms):
                return change(head) + hyphen + rest
    return word.upper() if len(form) < _MIN_STEM else word.capitalize()

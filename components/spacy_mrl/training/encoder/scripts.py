"""Which wordpieces a text in some scripts can have."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy
import regex

from ...errors import MrlError

_SIGNS = ("Common", "Inherited")
"""Unicode's scripts for digits, punctuation, symbols and accents."""


def check_scripts(names: Iterable[str]) -> list[str]:
    """Each may hold several, with commas, in any case."""
    scripts = [name.strip() for listed in names for name in listed.split(",")]
    for script in scripts:
        if not (regex.fullmatch(r"[A-Za-z][A-Za-z_ ]{3,}", script) and _is_known(script)):
            raise MrlError(
                f"Expected a Unicode script, such as Hebrew, Cyrillic or Arab, got {script!r}."
            )
    return scripts


def _is_known(script: str) -> bool:
    try:
        return bool(regex.compile(rf"\p{{Script={script}}}"))
    except regex.error:
        return False


class Vocabulary:
    """A tokenizer's vocabulary, as the text that each wordpiece stands for."""

    def __init__(self, tokenizer: Any) -> None:
        self._backend = tokenizer.backend_tokenizer
        ids = [[number] for number in range(len(tokenizer))]
        self._texts = self._backend.decode_batch(ids, skip_special_tokens=True)

    def mark_written_in(self, scripts: Sequence[str]) -> numpy.ndarray:
        """True for each that has no letters of other scripts."""
        return self._mark(_list_characters([*scripts, *_SIGNS]))

    def mark_needed_for(self, scripts: Sequence[str]) -> numpy.ndarray:
        """Those, and what the tokenizer makes of signs: it may read the µ of µg as a Greek mu."""
        characters = _list_characters([*scripts, *_SIGNS])
        if normaliser := self._backend.normalizer:
            characters |= set(normaliser.normalize_str(" ".join(characters)))
        return self._mark(characters)

    def _mark(self, characters: set[str]) -> numpy.ndarray:
        return numpy.array(list(map(characters.issuperset, self._texts)))


def _list_characters(scripts: Sequence[str]) -> set[str]:
    classes = "".join(rf"\p{{Script={name}}}\p{{Script_Extensions={name}}}" for name in scripts)
    return set(regex.findall(f"[{classes}]", "".join(map(chr, range(sys.maxunicode + 1)))))

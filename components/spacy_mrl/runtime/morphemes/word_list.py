"""How common a string is in a large body of text: what a network without an encoder can't know."""

from collections.abc import Sequence
from itertools import repeat

import numpy

N_PREFIXES = 4
N_WORD_LIST_FEATURES = 1 + N_PREFIXES
_RAREST = 800  # in wordfreq's centibels: once in 100 million words
_SCALE = 300


class WordList:
    """`prefixes` are letters that often open a token. Only a real word is found after them."""

    def __init__(self, bands: Sequence[str], prefixes: Sequence[str]) -> None:
        self._levels: dict[str, int] = {}
        for rarity, band in enumerate(bands):
            self._levels |= dict.fromkeys(band.split(), _RAREST - rarity)
        self._prefixes = ["", *prefixes, *[""] * N_PREFIXES][:N_WORD_LIST_FEATURES]

    def describe(self, forms: Sequence[str]) -> numpy.ndarray:
        """How common each form in lower case is, alone and after each prefix. 0 is unlisted."""
        levels = numpy.zeros((len(self._prefixes), len(forms)))
        for row, prefix in zip(levels, self._prefixes if self._levels else (), strict=False):
            row[:] = list(map(self._levels.get, map(prefix.__add__, forms), repeat(0)))
        return levels.T / _SCALE

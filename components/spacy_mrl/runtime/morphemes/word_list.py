"""How common a string is in a large body of text: what a network without an encoder can't know."""

import re
from collections.abc import Sequence
from itertools import repeat

import numpy

N_PREFIXES = 4
N_WORD_LIST_FEATURES = 1 + N_PREFIXES
_RAREST = 800  # in wordfreq's centibels: once in 100 million words
_SCALE = 300
_BITS = 10


class WordList:
    """`prefixes` are letters that often open a token. Only a real word is found after them."""

    def __init__(self, bands: Sequence[str], prefixes: Sequence[str]) -> None:
        # For each string, the level of each word that a prefix makes of it, as bits of one number.
        self._levels: dict[str, int] = {}
        for rarity, band in enumerate(bands):
            self._levels |= dict.fromkeys(band.split(), _RAREST - rarity)
        for place, prefix in enumerate(prefixes[:N_PREFIXES], 1):
            find_rests = re.compile(rf" {re.escape(prefix)}(\S*)").findall
            for rarity, band in enumerate(bands):
                level = (_RAREST - rarity) << (place * _BITS)
                for rest in find_rests(f" {band}"):
                    self._levels[rest] = self._levels.get(rest, 0) | level
        places = numpy.arange(N_WORD_LIST_FEATURES)
        self._shifts = places * _BITS * (places <= len(prefixes))

    def describe(self, forms: Sequence[str]) -> numpy.ndarray:
        """How common each form in lower case is, alone and after each prefix. 0 is unlisted."""
        found = numpy.fromiter(map(self._levels.get, forms, repeat(0)), numpy.int64, len(forms))
        return (found[:, None] >> self._shifts) % 2**_BITS / _SCALE

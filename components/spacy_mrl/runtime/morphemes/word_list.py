"""How common a string is in a large body of text, which a treebank is too small to tell."""

from collections import defaultdict
from collections.abc import Sequence

import numpy

from ..word_table import Packed, WordTable

N_PREFIXES = 4
N_WORD_LIST_FEATURES = 1 + N_PREFIXES
_RAREST = 800  # in wordfreq's centibels: once in 100 million words
_SCALE = 300


class WordList:
    def __init__(self, packed: Packed) -> None:
        self._levels = WordTable(packed)

    @staticmethod
    def pack(bands: Sequence[str], prefixes: Sequence[str]) -> Packed:
        """`prefixes` are letters that often open a token. Only a real word is found after them."""
        openings = ["", *prefixes[:N_PREFIXES]]
        levels: dict[str, list[int]] = defaultdict(lambda: [0] * N_WORD_LIST_FEATURES)
        for rarity, band in enumerate(bands):
            for word in band.split():
                for place, opening in enumerate(openings):
                    if word.startswith(opening):
                        levels[word[len(opening) :]][place] = _RAREST - rarity
        spare = N_WORD_LIST_FEATURES - len(openings)  # these columns repeat the first
        rows = ((word, *own[: len(openings)], *own[:1] * spare) for word, own in levels.items())
        return WordTable.pack(rows, N_WORD_LIST_FEATURES)

    def describe(self, forms: Sequence[str] | numpy.ndarray) -> numpy.ndarray:
        """How common each form in lower case is, alone and after each prefix. 0 is unlisted."""
        return self._levels.get(forms) / _SCALE

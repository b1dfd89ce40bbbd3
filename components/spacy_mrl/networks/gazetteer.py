"""How the training data tags a word, and the words that differ from it by an affix."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy

from ..characters import fold_case
from ..word_caches import Recent

BLOCK_WORDS = 600
"""About an article. A name recurs within one, so each counts a word and its tag once."""
MAX_AFFIX = 3
MIN_STEM = 3
PLACES = "BIES"


class Gazetteer:
    def __init__(self, spec: dict[str, Any], labels: Sequence[str]) -> None:
        self._counts: dict[str, dict[str, int]] = spec
        self._columns = {name: i for i, name in enumerate([*PLACES, *(f"-{x}" for x in labels)])}
        self.n_features = 3 * (len(self._columns) + 3)
        self._recent: Recent[tuple[str, str], numpy.ndarray] = Recent()

    @staticmethod
    def learn(words: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
        seen = dict.fromkeys(
            (i // BLOCK_WORDS, key, tag)
            for i, (word, tag) in enumerate(zip(words, tags, strict=True))
            for keys in _keys(word)
            for key in keys
            if tag
        )
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for _, key, tag in seen:
            counts[key][tag] += 1
        return {key: dict(found) for key, found in counts.items()}

    def describe(self, word: str, gold: str = "") -> numpy.ndarray:
        """In training, `gold` is left out of the counts, so a name of one article looks new."""
        return self._recent.get([(word, gold)], lambda _: [self._describe(word, gold)])[0]

    def _describe(self, word: str, gold: str) -> numpy.ndarray:
        rows = [self._describe_longest(keys, gold) for keys in _keys(word)]
        return numpy.array(rows, dtype=numpy.float16).ravel()

    def _describe_longest(self, keys: Sequence[str], gold: str) -> list[float]:
        """The share of each place and label, how often the key was seen, and how short it is."""
        shares = [0.0] * len(self._columns)
        for n_cut, key in enumerate(keys):
            counts = {tag: n - (tag == gold) for tag, n in self._counts.get(key, {}).items()}
            if total := sum(counts.values()):
                for tag, count in counts.items():
                    for part in (tag[0], tag[1:]) if tag != "O" else ():
                        shares[self._columns[part]] += count / (total + 0.3)
                return [*shares, 1, numpy.log(total) / 3, n_cut / MAX_AFFIX]
        return [*shares, 0, 0, 0]


def _keys(word: str) -> list[list[str]]:
    """The whole word; it less a longer and longer start; and it less a longer and longer end."""
    folded = fold_case(word)
    cuts = range(max(min(MAX_AFFIX, len(word) - MIN_STEM), 0) + 1)
    return [
        [f"={word}"],
        [f"<{folded[cut:]}" for cut in cuts],
        [f">{folded[: len(folded) - cut]}" for cut in cuts],
    ]

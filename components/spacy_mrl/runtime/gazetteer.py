"""How the training data tags a word, and the words that differ from it by an affix."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy

from ..characters import fold_case
from ..word_caches import Recent

_BLOCK_WORDS = 600
"""About an article. A name recurs within one, so each counts a word and its tag once."""
MAX_AFFIX = 3
MIN_STEM = 3
_PLACES = "BIES"


class Gazetteer:
    def __init__(self, spec: dict[str, Any], labels: Sequence[str]) -> None:
        self._counts: dict[str, dict[str, int]] = spec
        self._columns = number_tag_parts(labels)
        self.n_features = 3 * (len(self._columns) + 3)
        self._recent: Recent[tuple[str, str], numpy.ndarray] = Recent()

    @staticmethod
    def learn(words: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
        return count_tags(((key for keys in _keys(w) for key in keys) for w in words), tags)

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


def count_tags(keys: Iterable[Iterable[str]], tags: Sequence[str]) -> dict[str, dict[str, int]]:
    """Given each word's keys, in how many blocks of words each key has each tag."""
    seen = dict.fromkeys(
        (i // _BLOCK_WORDS, key, tag)
        for i, (own, tag) in enumerate(zip(keys, tags, strict=True))
        for key in own
        if tag
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, key, tag in seen:
        counts[key][tag] += 1
    return {key: dict(found) for key, found in counts.items()}


def number_tag_parts(labels: Sequence[str]) -> dict[str, int]:
    """A column for each place in an entity, and for each label."""
    return {part: i for i, part in enumerate([*_PLACES, *(f"-{label}" for label in labels)])}


def _keys(word: str) -> list[list[str]]:
    """The whole word; it less a longer and longer start; and it less a longer and longer end."""
    folded = fold_case(word)
    cuts = range(max(min(MAX_AFFIX, len(word) - MIN_STEM), 0) + 1)
    return [
        [f"={word}"],
        [f"<{folded[cut:]}" for cut in cuts],
        [f">{folded[: len(folded) - cut]}" for cut in cuts],
    ]

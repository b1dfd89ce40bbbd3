"""Tell a Serbian message that was typed with no capitals from a sentence that has no names.

A phone gives both a capital first letter. A network with no encoder has learnt to trust the lack
of other capitals after one, and so would miss every name in the message.
"""

from collections.abc import Sequence
from enum import IntEnum

from ....lang.serbian.lexicon import is_listed
from ....word_caches import Recent
from ..lexicon import Lexicon
from ..tags import TagTable

_NAMES = frozenset(["women", "men", "place"])
"""A lexicon's labels. Too many rare words are surnames."""
_SENTENCE_ENDS = tuple(".!?:;\"')")


class _Name(IntEnum):
    """Whether a lower-case word is one."""

    NO = 0
    MAYBE = 1
    SURELY = 2


class MissingCapitals:
    def __init__(self, tags: TagTable, lexicon: Lexicon) -> None:
        self._tags, self._lexicon = tags, lexicon
        self._judged: Recent[str, _Name] = Recent()

    def has_lower_case_name(self, words: Sequence[str]) -> bool:
        """After its one capital. A word that may be a common one counts if the stop is missing."""
        if not words[0].istitle() or not "".join(words[1:]).islower():
            return False
        needed = _Name.SURELY if words[-1].endswith(_SENTENCE_ENDS) else _Name.MAYBE
        return max(self._judged.get(words[1:], self._judge)) >= needed

    def _judge(self, words: Sequence[str]) -> list[_Name]:
        counts = self._tags.look_up(words)
        seen_as: list[set[str]] = [set() for _ in words]
        for row, choice in zip(counts.rows, counts.choices, strict=True):
            seen_as[row].add(self._tags.choices[choice].pos)
        return list(map(_judge_word, words, seen_as, self._lexicon.list_readings(words)))


def _judge_word(word: str, seen_as: set[str], readings: list[tuple[str, frozenset[str]]]) -> _Name:
    """`seen_as` has the parts of speech that training gave it."""
    is_name = any(not _NAMES.isdisjoint(labels) for _, labels in readings)
    if not is_name or (seen_as and "PROPN" not in seen_as):
        return _Name.NO
    is_word = is_listed(word) or any(lemma.islower() for lemma, _ in readings)
    return _Name.SURELY if seen_as == {"PROPN"} or not (is_word or seen_as) else _Name.MAYBE

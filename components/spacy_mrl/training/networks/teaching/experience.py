"""How much a trained network has been shown, however often it was shown it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....characters import fold_case


@dataclass
class Experience:
    """A sentence counts once, so that more passes over it don't make it more evidence."""

    n_words: int = 0
    mentions: Counter[str] = field(default_factory=Counter)
    """By label."""
    word_types: set[str] = field(default_factory=set)
    _met: set[int] = field(default_factory=set)

    def add(self, words: tuple[str, ...], labels: Sequence[str] = ()) -> None:
        """`labels` has that of each mention."""
        if (key := hash((words, *labels))) not in self._met:
            self._met.add(key)
            self.n_words += len(words)
            self.mentions.update(labels)
            self.word_types.update(map(fold_case, words))

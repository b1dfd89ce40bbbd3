"""Choose a morpheme's lemma among the rewrites of its form."""

from collections.abc import Iterable, Sequence
from typing import Any

from torch import Tensor

from ....doc.morpheme import Morpheme
from ....runtime.morphemes.alphabet import LemmaAlphabet
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.rewrites import RewriteTable
from .rewriter import Rewriter


class Lemmatizer(Rewriter):
    """A gold lemma that is missing or corrupt is unknown, and no such lemma is ever predicted."""

    def __init__(self, spec: dict[str, Any], n_inputs: int, width: int) -> None:
        super().__init__(spec, n_inputs, width)
        self._alphabet = LemmaAlphabet((form, lemma) for form, (lemma,), _ in spec["lexicon"])
        self.table.allows = self._allows

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:
        return RewriteTable.learn((m.form, (m.lemma,)) for m in morphemes)

    def loss(self, states: Tensor, words: Sequence[str], gold: Sequence[Forms]) -> Tensor:
        known = [i for i, pair in enumerate(zip(words, gold, strict=True)) if self._allows(*pair)]
        if not known:
            return states.new_zeros(())
        return super().loss(states[known], [words[i] for i in known], [gold[i] for i in known])

    def predict(self, states: Tensor, words: Sequence[str]) -> list[Forms]:
        pairs = zip(words, super().predict(states, words), strict=True)
        return [(_match_capitals(word, lemma),) for word, (lemma,) in pairs]

    def _allows(self, form: str, lemmas: Forms) -> bool:
        return self._alphabet.allows(form, lemmas[0])


def _match_capitals(form: str, lemma: str) -> str:
    """A script adds its ending in lower case, even to a stem that is all capitals."""
    return lemma.upper() if form.isupper() and lemma[:2].isupper() else lemma

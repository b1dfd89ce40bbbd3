"""The candidate rewrites of a word, with what the treebank says for each."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy

from ...characters import fold_case
from ...doc.morpheme import Morpheme
from ...word_caches import Recent
from ..arrays import Array, choose_best
from ..engine import Engine
from .counts import NOTHING, Remembered, RewriteCounts, describe_counts, word_evidence
from .edit_scripts import EditScript, Forms, learn_scripts
from .lemmas.alphabet import LemmaAlphabet

N_FEATURES = 14
REMEMBERED = 0
"""The class of a rewrite that the treebank has for this very word, but no script gives."""


class Candidates(NamedTuple):
    outputs: list[Forms]
    classes: numpy.ndarray
    """For each output, REMEMBERED or the number of its script from 1."""
    features: numpy.ndarray


class RewriteFeatures(NamedTuple):
    """A row a candidate."""

    words: Array
    classes: Array
    counts: Array


class RewriteTable:
    """Edit scripts and a treebank's counts. It serves both token to morphemes and form to lemma."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.n_classes = len(spec["scripts"]) + 1
        self._scripts: dict[str, dict[str, list[tuple[int, EditScript]]]] = defaultdict(dict)
        self._longest_strip = 0
        for number, (before, after, *edits) in enumerate(spec["scripts"], 1):
            script = EditScript(tuple(before), tuple(after), *edits)
            start, end = script.strip_start, script.strip_end
            self._scripts[start].setdefault(end, []).append((number, script))
            self._longest_strip = max(self._longest_strip, len(start), len(end))
        self._remembered = Remembered(spec["lexicon"])
        self._counts = RewriteCounts(RewriteCounts.pack(spec["lexicon"]))
        self._recent: Recent[tuple[str, Forms | None], Candidates] = Recent()

    @staticmethod
    def learn(pairs: Iterable[tuple[str, Forms]]) -> dict[str, Any]:
        """The spec of a table for these examples."""
        counts = Counter(pairs)
        return {
            "scripts": [list(script) for script in learn_scripts(counts)],
            "lexicon": [[word, forms, count] for (word, forms), count in counts.most_common()],
        }

    def candidates(
        self, words: Sequence[str], gold: Sequence[Forms] | None = None
    ) -> list[Candidates]:
        """In training, a word's `gold` is among its outputs and is left out of the counts.

        Otherwise every training word would look known, and the network would learn to trust the
        lexicon far more than new text allows.
        """
        known: Sequence[Forms | None] = gold or [None for _ in words]
        keys = list(zip(words, known, strict=True))
        return self._recent.get(keys, self._describe)

    def choose(
        self, engine: Engine, stage: str, states: numpy.ndarray, words: Sequence[str]
    ) -> list[Forms]:
        options = self.candidates(words)
        features, sizes = describe_rewrites(options)
        best = choose_best(engine.run(stage, states, features)[0], sizes)
        return [found.outputs[i] for found, i in zip(options, best, strict=True)]

    def list_seen(self, word: str) -> list[Forms]:
        return list(self._remembered.get(word))

    def _find(self, word: str, gold: Forms | None) -> dict[Forms, tuple[int, int]]:
        """Every rewrite that fits a word, with the place of its stem and its class."""
        folded = fold_case(word)
        fitting = [
            entry
            for start in range(min(self._longest_strip + 1, len(word)))
            if (by_end := self._scripts.get(folded[:start]))
            for end in range(max(start + 1, len(word) - self._longest_strip), len(word) + 1)
            for entry in by_end.get(folded[end:], ())
        ]
        found: dict[Forms, tuple[int, int]] = {}
        for number, script in sorted(fitting):
            if forms := script.apply_fitting(word, folded):
                found.setdefault(forms, (len(script.before), number))
        remembered = self._remembered.get(word)
        for forms in [*remembered, gold] if gold else remembered:
            found.setdefault(forms, (forms.index(max(forms, key=len)), REMEMBERED))
        return found

    def _describe(self, keys: Sequence[tuple[str, Forms | None]]) -> list[Candidates]:
        found = [self._find(word, gold) for word, gold in keys]
        own = [
            Counter[Hashable](word_evidence(word, gold)) if gold else NOTHING for word, gold in keys
        ]
        counted = self._counts.count([word for word, _ in keys], found, own)
        outputs = list(map(list, found))
        classes = numpy.array([number for of_word in found for _, number in of_word.values()])
        features = describe_counts(
            counted.counts.clip(min=0), counted.lengths, scale=3, n_lengths=3
        )
        bounds = pairwise(accumulate(map(len, outputs), initial=0))
        return [
            Candidates(forms, classes[start:end], features[start:end])
            for forms, (start, end) in zip(outputs, bounds, strict=True)
        ]


class LemmaRewrites(RewriteTable):
    """A gold lemma that is missing or corrupt is unknown, and no such lemma is ever a candidate."""

    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__(spec)
        self.alphabet = LemmaAlphabet((form, lemma) for form, (lemma,), _ in spec["lexicon"])

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:  # type: ignore[override]
        return RewriteTable.learn((m.form, (m.lemma,)) for m in morphemes)

    def choose(
        self, engine: Engine, stage: str, states: numpy.ndarray, words: Sequence[str]
    ) -> list[Forms]:
        """A script adds its ending in lower case, even to a stem that is all capitals."""
        pairs = zip(words, super().choose(engine, stage, states, words), strict=True)
        return [
            (lemma.upper() if form.isupper() and lemma[:2].isupper() else lemma,)
            for form, (lemma,) in pairs
        ]

    def _find(self, word: str, gold: Forms | None) -> dict[Forms, tuple[int, int]]:
        found = super()._find(word, gold).items()
        return {lemmas: place for lemmas, place in found if self.alphabet.allows(word, lemmas[0])}


def describe_rewrites(options: Sequence[Candidates]) -> tuple[RewriteFeatures, numpy.ndarray]:
    """And how many candidates each word has."""
    sizes = numpy.array([len(found.outputs) for found in options])
    features = RewriteFeatures(
        numpy.arange(len(sizes)).repeat(sizes),
        numpy.concatenate([found.classes for found in options]),
        numpy.concatenate([found.features for found in options]),
    )
    return features, sizes

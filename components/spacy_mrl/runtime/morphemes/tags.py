"""The treebank's combinations of a POS, a tag and features, and the forms that have each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy

from ...characters import fold_case
from ...doc.morpheme import Tags
from ..arrays import Array
from ..word_table import WordTable
from .spelling_rules import sign_pos


class Counts(NamedTuple):
    """The cells that are not 0, of a table with a row a form and a column a choice."""

    rows: Array
    choices: Array
    times: Array


class TagTable:
    """A network chooses among these, so a morpheme's features always suit its POS."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.choices = [Tags(*tags) for tags in spec["choices"]]
        numbers = {tags: i for i, tags in enumerate(self.choices)}
        # A treebank may leave its own tags out, which doesn't say that a word has none.
        self.numbers = {tags._replace(tag=""): i for tags, i in numbers.items()} | numbers
        # Other layers read the parts, so a choice that came later brings no new one.
        self.parts = _mark_members(list(map(list_parts, self.choices)), spec.get("n_first_choices"))
        self._has_part = self.parts > 0
        self.same_pos = _mark_members([[tags.pos] for tags in self.choices])
        self._counts = WordTable(spec["counts"])
        self._signs: dict[str, dict[int, int]] = defaultdict(dict)
        punctuation = Counter[int]()
        for form, choice, count in spec["signs"]:
            self._signs[form][choice] = count
            punctuation[choice] += count * (sign_pos(form) == "PUNCT")
        self._punctuation = [self.choices[i] for i, count in punctuation.most_common(1) if count]

    @staticmethod
    def learn(tagged: Iterable[tuple[str, Tags]]) -> dict[str, Any]:
        counts = Counter((fold_case(form), tags) for form, tags in tagged)
        numbers = {tags: i for i, tags in enumerate(sorted({tags for _, tags in counts}))}
        return {
            "choices": [list(tags) for tags in numbers],
            "lexicon": [[form, numbers[tags], count] for (form, tags), count in counts.items()],
        }

    @staticmethod
    def pack(spec: dict[str, Any]) -> dict[str, Any]:
        rest = dict(spec)
        rows = rest.pop("lexicon")
        signs = [row for row in rows if not row[0].isalpha() and sign_pos(row[0])]
        return rest | {"counts": WordTable.pack(rows, 2), "signs": signs}

    @staticmethod
    def extend(spec: dict[str, Any], new: Sequence[Tags]) -> dict[str, Any]:
        choices = [*spec["choices"], *map(list, new)]
        return {"n_first_choices": len(spec["choices"])} | spec | {"choices": choices}

    def look_up(
        self, forms: Sequence[str] | numpy.ndarray, gold: numpy.ndarray | None = None
    ) -> Counts:
        """How often the treebank gives each form each choice, less this very occurrence."""
        folded = forms if isinstance(forms, numpy.ndarray) else list(map(fold_case, forms))
        rows, cells = self._counts.find(folded)
        choices, times = cells.T.copy()
        if gold is None:
            return Counts(rows, choices, times)
        times = times - (choices == gold[rows])
        return Counts(rows[times > 0], choices[times > 0], times[times > 0])

    def share_parts(self, counts: Counts, n_forms: int) -> numpy.ndarray:
        """The counts as features: for each form, the share of its occurrences with each part."""
        shares = counts.times / (numpy.bincount(counts.rows, counts.times) + 0.5)[counts.rows]
        cells, parts = numpy.nonzero(self._has_part[counts.choices])
        n_parts = self.parts.shape[1]
        sums = numpy.bincount(
            counts.rows[cells] * n_parts + parts, shares[cells], n_forms * n_parts
        )
        return sums.astype(numpy.float32).reshape(n_forms, n_parts)

    def fit_to_sign(self, form: str, chosen: Tags) -> Tags:
        """A sign has tags that the treebank gives it or, if it is new, those of its kind."""
        if known := self._signs.get(form):
            commonest = self.choices[max(known, key=known.__getitem__)]
            return chosen if self.numbers[chosen] in known else commonest
        if self._punctuation and self._punctuation[0].pos != "PUNCT":  # not the universal tags
            return self._punctuation[0]
        pos = sign_pos(form)
        return (
            chosen if chosen.pos == pos else Tags(pos, pos if chosen.tag == chosen.pos else "", "")
        )


def list_parts(tags: Tags) -> list[str]:
    return [f"pos:{tags.pos}", f"tag:{tags.tag}", *tags.feats.split("|")]


def _mark_members(groups: Sequence[Sequence[str]], n_first: int | None = None) -> numpy.ndarray:
    """A row a group, and a column a distinct member of the first groups."""
    columns = {m: i for i, m in enumerate(sorted(set(chain.from_iterable(groups[:n_first]))))}
    marks = numpy.zeros((len(groups), len(columns)), numpy.float32)
    for row, group in zip(marks, groups, strict=True):
        row[[columns[member] for member in group if member in columns]] = 1
    return marks

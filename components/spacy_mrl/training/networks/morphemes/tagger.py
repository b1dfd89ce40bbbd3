"""Tag morphemes with a POS, a treebank tag and features, as one choice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy
import torch
from torch import Tensor, nn

from ....characters import fold_case
from ....errors import MrlError
from ....runtime.morphemes.spelling_rules import sign_pos
from ..growing import OutputLayer
from ..layers import place_rows
from ..preparing import PreparingLayer


class Tags(NamedTuple):
    pos: str
    tag: str
    feats: str

    def parts(self) -> list[str]:
        return [f"pos:{self.pos}", f"tag:{self.tag}", *self.feats.split("|")]


class Counts(NamedTuple):
    """The cells that are not 0, of a table with a row a form and a column a choice."""

    n_forms: int
    rows: Tensor
    choices: Tensor
    times: Tensor


class Tagger(PreparingLayer):
    """Chooses among the combinations in the treebank, so its features always suit its POS.

    A combination's score adds up those of its parts, which lets a rare one learn from the others.
    """

    parts: Tensor
    same_pos: Tensor

    def __init__(self, spec: dict[str, Any], n_inputs: int) -> None:
        super().__init__()
        self.choices = [Tags(*tags) for tags in spec["choices"]]
        self._numbers = {tags: i for i, tags in enumerate(self.choices)}
        # A treebank may leave its own tags out, which doesn't say that a word has none.
        self._numbers = {t._replace(tag=""): i for t, i in self._numbers.items()} | self._numbers
        self._lexicon: dict[str, dict[int, int]] = defaultdict(dict)
        for form, number, count in spec["lexicon"]:
            self._lexicon[form][number] = count
        known = [{}, *self._lexicon.values()]
        self._places = {form: place for place, form in enumerate(self._lexicon, 1)}
        self._cells = numpy.array([cell for cells in known for cell in cells.items()])
        sizes = numpy.array(list(map(len, known)))
        self._cell_ranges = numpy.column_stack([sizes.cumsum() - sizes, sizes])
        signs = Counter[int]()
        for form, number, count in spec["lexicon"]:
            signs[number] += count * (sign_pos(form) == "PUNCT")
        self._punctuation = [self.choices[n] for n, count in signs.most_common(1) if count]
        # Other layers read the parts, so a choice that came later brings no new one.
        parts = _membership([tags.parts() for tags in self.choices], spec.get("n_first_choices"))
        self.register_buffer("parts", parts, persistent=False)
        same_pos = _membership([[tags.pos] for tags in self.choices])
        self.register_buffer("same_pos", same_pos, persistent=False)
        self.n_parts = parts.shape[1]
        self.by_part = nn.Linear(n_inputs, self.n_parts)
        self.by_whole = OutputLayer(n_inputs, len(self.choices))
        self.trust = nn.Linear(n_inputs, 1)

    @staticmethod
    def learn(tagged: Iterable[tuple[str, Tags]]) -> dict[str, Any]:
        counts = Counter((fold_case(form), tags) for form, tags in tagged)
        numbers = {tags: i for i, tags in enumerate(sorted({tags for _, tags in counts}))}
        return {
            "choices": [list(tags) for tags in numbers],
            "lexicon": [[form, numbers[tags], count] for (form, tags), count in counts.items()],
        }

    @staticmethod
    def extend(spec: dict[str, Any], new: Sequence[Tags]) -> dict[str, Any]:
        choices = [*spec["choices"], *map(list, new)]
        return {"n_first_choices": len(spec["choices"])} | spec | {"choices": choices}

    def list_new(self, gold: Iterable[Tags]) -> list[Tags]:
        new = sorted(set(gold) - self._numbers.keys())
        if any(not tags.pos for tags in new):
            raise MrlError(
                "Expected a POS on every morpheme to learn from. To teach entities alone, make the "
                "examples with spacy_mrl.make_example or spacy-mrl convert --segmenter."
            )
        return new

    def number(self, gold: Sequence[Tags]) -> Tensor:
        return torch.tensor([self._numbers[tags] for tags in gold], device=self.parts.device)

    def look_up(self, forms: Sequence[str], gold: Tensor | None = None) -> Counts:
        """How often the treebank gives each form each choice, less this very occurrence."""
        places = numpy.array([self._places.get(fold_case(form), 0) for form in forms])
        firsts, sizes = self._cell_ranges[places].T
        rows, steps = place_rows(sizes)
        choices, counts = self._cells[firsts[rows] + steps].T
        if gold is not None:
            counts = counts - (choices == gold.cpu().numpy()[rows])
        table = torch.from_numpy(numpy.stack([rows, choices, counts])[:, counts > 0])
        return Counts(len(forms), *table.to(self.parts.device))

    def describe(self, counts: Counts) -> Tensor:
        """The lexicon's counts as input features: the share of each part."""
        times = counts.times.to(self.parts)[:, None]
        parts = self.parts.index_select(0, counts.choices) * times
        sums = parts.new_zeros(counts.n_forms, self.n_parts).index_add_(0, counts.rows, parts)
        return sums / (parts.new_zeros(counts.n_forms, 1).index_add_(0, counts.rows, times) + 0.5)

    def forward(self, states: Tensor, counts: Counts) -> Tensor:
        if self.is_predicting_on_cpu(states):
            scores = nn.functional.linear(states, *self.prepared(self._join_layers))
        else:
            scores = self.by_whole(states).addmm_(self.by_part(states), self.parts.T)
        trust = self.trust(states)[counts.rows, 0]
        return scores.index_put_((counts.rows, counts.choices), trust, accumulate=True)

    def _join_layers(self) -> list[Tensor]:
        """The weight and the bias of one layer that scores both the parts and the whole."""
        pairs = zip(self.by_whole.parameters(), self.by_part.parameters(), strict=True)
        return [of_whole + self.parts @ of_parts for of_whole, of_parts in pairs]

    def choose(self, scores: Tensor) -> Tensor:
        """The likeliest POS over all its combinations, then the likeliest of those."""
        chances, same_pos = scores.softmax(dim=1).cpu().numpy(), self.same_pos.cpu().numpy()
        best = chances.argmax(axis=1)
        unsure = numpy.flatnonzero(chances[numpy.arange(len(best)), best] <= 0.5)
        best_pos = (torch.from_numpy(chances[unsure]) @ self.same_pos.cpu()).argmax(dim=1)
        best[unsure] = (chances[unsure] * same_pos.T[best_pos.numpy()]).argmax(axis=1)
        return torch.from_numpy(best).to(scores.device)

    def fit_to_sign(self, form: str, chosen: Tags) -> Tags:
        """A sign has tags that the treebank gives it or, if it is new, those of its kind."""
        if known := self._lexicon.get(form):
            commonest = self.choices[max(known, key=known.__getitem__)]
            return chosen if self._numbers[chosen] in known else commonest
        if self._punctuation and self._punctuation[0].pos != "PUNCT":  # not the universal tags
            return self._punctuation[0]
        pos = sign_pos(form)
        return (
            chosen if chosen.pos == pos else Tags(pos, pos if chosen.tag == chosen.pos else "", "")
        )


def _membership(groups: Sequence[Sequence[str]], n_first: int | None = None) -> Tensor:
    """A row a group, and a column a distinct member of the first groups."""
    members = sorted({member for group in groups[:n_first] for member in group})
    return torch.tensor([[float(member in group) for member in members] for group in groups])

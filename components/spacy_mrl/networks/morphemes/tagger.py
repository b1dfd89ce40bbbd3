"""Tag morphemes with a POS, a treebank tag and features, as one choice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ...characters import fold_case
from ...errors import MrlError
from .spelling_rules import sign_pos


class Tags(NamedTuple):
    pos: str
    tag: str
    feats: str

    def parts(self) -> list[str]:
        return [f"pos:{self.pos}", f"tag:{self.tag}", *self.feats.split("|")]


class Tagger(nn.Module):
    """Chooses among the combinations in the treebank, so its features always suit its POS.

    A combination's score adds up those of its parts, which lets a rare one learn from the others.
    """

    parts: Tensor
    same_pos: Tensor

    def __init__(self, spec: dict[str, Any], n_inputs: int) -> None:
        super().__init__()
        self.choices = [Tags(*tags) for tags in spec["choices"]]
        self._numbers = {tags: i for i, tags in enumerate(self.choices)}
        self._lexicon: dict[str, dict[int, int]] = defaultdict(dict)
        for form, number, count in spec["lexicon"]:
            self._lexicon[form][number] = count
        signs = Counter[int]()
        for form, number, count in spec["lexicon"]:
            signs[number] += count * (sign_pos(form) == "PUNCT")
        self._punctuation = [self.choices[n] for n, count in signs.most_common(1) if count]
        parts = _membership([tags.parts() for tags in self.choices])
        self.register_buffer("parts", parts, persistent=False)
        same_pos = _membership([[tags.pos] for tags in self.choices])
        self.register_buffer("same_pos", same_pos, persistent=False)
        self.n_parts = parts.shape[1]
        self.by_part = nn.Linear(n_inputs, self.n_parts)
        self.by_whole = nn.Linear(n_inputs, len(self.choices))
        self.trust = nn.Linear(n_inputs, 1)

    @staticmethod
    def learn(tagged: Iterable[tuple[str, Tags]]) -> dict[str, Any]:
        counts = Counter((fold_case(form), tags) for form, tags in tagged)
        numbers = {tags: i for i, tags in enumerate(sorted({tags for _, tags in counts}))}
        return {
            "choices": [list(tags) for tags in numbers],
            "lexicon": [[form, numbers[tags], count] for (form, tags), count in counts.items()],
        }

    def number(self, gold: Sequence[Tags]) -> Tensor:
        if new := next((tags for tags in gold if tags not in self._numbers), None):
            raise MrlError(
                f"The tags {' '.join(new)} were not in the data that this component was "
                "initialized with. Train it anew on all the data."
            )
        return torch.tensor([self._numbers[tags] for tags in gold], device=self.parts.device)

    def look_up(self, forms: Sequence[str], gold: Tensor | None = None) -> Tensor:
        """How often the treebank gives each form each choice, less this very occurrence."""
        cells = [
            (row, number, count)
            for row, form in enumerate(forms)
            for number, count in self._lexicon.get(fold_case(form), {}).items()
        ]
        rows, numbers, values = (
            torch.tensor(cells, dtype=torch.long).view(-1, 3).T.to(self.parts.device)
        )
        counts = self.parts.new_zeros(len(forms), len(self.choices))
        counts[rows, numbers] = values.float()
        if gold is not None:
            counts[torch.arange(len(forms)), gold] -= 1
        return counts.clamp(min=0)

    def describe(self, counts: Tensor) -> Tensor:
        """The lexicon's counts as input features: the share of each part."""
        return counts @ self.parts / (counts.sum(dim=1, keepdim=True) + 0.5)

    def forward(self, states: Tensor, counts: Tensor) -> Tensor:
        scores = self.by_whole(states) + self.by_part(states) @ self.parts.T
        return scores + self.trust(states) * (counts > 0)

    def choose(self, scores: Tensor) -> Tensor:
        """The likeliest POS over all its combinations, then the likeliest of those."""
        best_pos = (scores.softmax(dim=1) @ self.same_pos).argmax(dim=1)
        return scores.masked_fill(self.same_pos.T[best_pos] == 0, -torch.inf).argmax(dim=1)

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


def _membership(groups: Sequence[Sequence[str]]) -> Tensor:
    """A row a group and a column a distinct member."""
    members = sorted({member for group in groups for member in group})
    return torch.tensor([[float(member in group) for member in members] for group in groups])

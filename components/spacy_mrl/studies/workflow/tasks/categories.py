"""A label for each text, from a table."""

from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example

from ....formats.categories import read_categories
from ....scoring.categories import score_categories
from ...results.records import Scores
from .trained import SplitFiles, TrainedTask


class _Table(SplitFiles):
    text_column: str
    label_column: str
    labels: dict[int | str, str]
    """The name of each value in the label column."""


class CategoryTask(TrainedTask):
    kind = "categories"

    corpus: _Table

    def read(self, paths: list[Path]) -> list[Doc]:
        labels = {str(value): name for value, name in self.corpus.labels.items()}
        options = self.corpus.model_dump(include={"text_column", "label_column", "encoding"})
        return read_categories(paths[0], labels=labels, **options)

    def score(self, examples: Sequence[Example]) -> Scores:
        return score_categories(examples)

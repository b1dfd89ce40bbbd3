"""Layers that the trainable networks share. They take and give one row a word, unpadded."""

import torch
from torch import Tensor, nn

from ...runtime.words import CATEGORIES, PADDING, REACH, Letters

PLACE_WIDTH = 32
_CHAR_WIDTH = 32


class SpellingEncoder(nn.Module):
    """A character CNN."""

    def __init__(self, characters: str, width: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(len(characters) + 1, _CHAR_WIDTH, padding_idx=PADDING)
        self.categories = nn.Embedding(len(CATEGORIES) + 2, _CHAR_WIDTH, padding_idx=PADDING)
        self.convolution = nn.Conv1d(_CHAR_WIDTH, width, kernel_size=2 * REACH + 1)

    def forward(self, letters: Letters) -> Tensor:
        embedded = self.characters(letters.characters) + self.categories(letters.categories)
        kernel = self.convolution.weight.transpose(1, 2).flatten(1)
        windows = take(embedded, letters.windows).flatten(1)
        features = nn.functional.linear(windows, kernel, self.convolution.bias)
        return take(features, letters.of_words).amax(dim=1).relu()


class Gelu(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        if torch.jit.is_tracing():
            return nn.functional.gelu(rows)
        # Given contiguous rows, torch has oneDNN compile a kernel for each new shape.
        return nn.functional.gelu(rows.mT).mT


def take(rows: Tensor, numbers: Tensor) -> Tensor:
    """As `rows[numbers]`, whose gradient is several times slower."""
    return nn.functional.embedding(numbers, rows)


def take_cells(table: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    return table.flatten()[rows * table.shape[1] + columns]


def pad_scores(scores: Tensor, sizes: Tensor) -> Tensor:
    """The candidates of all words as a row a word, with -inf past a word's last."""
    present = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
    return scores.new_full(present.shape, -torch.inf).masked_scatter(present, scores)

"""Sentences as wordpieces on disk, grouped by length, and batches of them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy
import torch
from spacy.util import minibatch
from transformers import DataCollatorForLanguageModeling

from ...training.encoder.loading import as_wordpieces

GROUPS = (32, 64, 128, 512)
_SENTENCES_A_CALL = 2000
_MASK_RATE = 0.15


def write_shards(
    sentences: Iterable[str], tokenizer: Any, max_wordpieces: int, folder: Path
) -> numpy.ndarray:
    """A file of padded rows for each width. Returns each wordpiece's count.

    A sentence past the limit goes on in the next row.
    """
    folder.mkdir(parents=True)
    widths = [min(width, max_wordpieces) for width in GROUPS]
    (first, last), length = tokenizer("")["input_ids"], widths[-1] - 2
    encode, counts = as_wordpieces(tokenizer).encode, numpy.zeros(len(tokenizer), numpy.int64)
    for sequences in map(encode, minibatch(sentences, _SENTENCES_A_CALL)):
        counts += numpy.bincount(list(chain.from_iterable(sequences)), minlength=len(counts))
        rows: dict[int, list[list[int]]] = {}
        for part in (s[at : at + length] for s in sequences for at in range(0, len(s), length)):
            width = next(width for width in widths if len(part) + 2 <= width)
            padding = [tokenizer.pad_token_id] * (width - len(part) - 2)
            rows.setdefault(width, []).append([first, *part, last, *padding])
        for width, own in rows.items():
            with (folder / f"{width:03}.rows").open("ab") as file:
                file.write(numpy.array(own, numpy.min_scalar_type(len(tokenizer))).tobytes())
    return counts


class Batches(torch.utils.data.Dataset):
    """The masked batches of every epoch, end to end. Each follows from its number and the seed.

    So any process can take any batch, and a resumed run needs nothing but its place.
    `always_mask` leaves no chosen wordpiece to be seen, as a comparison with a unigram model needs.
    """

    def __init__(
        self,
        folder: Path,
        tokenizer: Any,
        *,
        batch_pieces: int,
        epochs: int = 1,
        seed: int = 0,
        always_mask: bool = False,
    ) -> None:
        dtype = numpy.min_scalar_type(len(tokenizer))
        self.shards = [
            numpy.memmap(path, dtype, "r").reshape(-1, int(path.stem))
            for path in sorted(folder.glob("*.rows"))
        ]
        self._epochs, self._seed = epochs, seed
        self._padding = tokenizer.pad_token_id
        self._special = torch.tensor(tokenizer.all_special_ids)
        shares = (1.0, 0.0) if always_mask else (0.8, 0.1)
        self._masker = DataCollatorForLanguageModeling(
            tokenizer,
            mlm_probability=_MASK_RATE,
            mask_replace_prob=shares[0],
            random_replace_prob=shares[1],
        )
        self._places = [
            (shard, start, min(start + size, len(rows)))
            for shard, rows in enumerate(self.shards)
            for size in [max(1, batch_pieces // rows.shape[1])]
            for start in range(0, len(rows), size)
        ]
        self._order = lru_cache(2)(self._order)  # type: ignore[method-assign]

    def __len__(self) -> int:
        return self._epochs * len(self._places)

    def __getitem__(self, number: int) -> dict[str, torch.Tensor]:
        if number >= len(self):
            raise IndexError(number)
        epoch, place = divmod(number, len(self._places))
        shard, start, end = self._places[self._order(epoch)[place]]
        rows = self.shards[shard]
        chosen = _shuffle(numpy.arange(start, end), len(rows), [self._seed, epoch, shard])
        wordpieces = torch.from_numpy(rows[chosen].astype(numpy.int64))
        wordpieces = wordpieces[:, (wordpieces != self._padding).any(dim=0)]
        attention_mask = (wordpieces != self._padding).long()
        with torch.random.fork_rng(devices=[]):
            seed = numpy.random.default_rng([self._seed, number]).integers(2**62)
            torch.default_generator.manual_seed(int(seed))
            inputs, labels = self._masker.torch_mask_tokens(
                wordpieces, torch.isin(wordpieces, self._special)
            )
        return {"input_ids": inputs, "attention_mask": attention_mask, "labels": labels}

    def _order(self, epoch: int) -> numpy.ndarray:
        return numpy.random.default_rng([self._seed, epoch]).permutation(len(self._places))


def _shuffle(numbers: numpy.ndarray, n_rows: int, seed: Sequence[int]) -> numpy.ndarray:
    """A permutation by a random stride, which needs no table as long as the corpus."""
    stride, offset = numpy.random.default_rng(seed).integers(n_rows, size=2).tolist()
    while math.gcd(stride, n_rows) > 1:
        stride += 1
    return (numbers * stride + offset) % n_rows

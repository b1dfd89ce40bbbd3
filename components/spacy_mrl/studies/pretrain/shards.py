"""Sentences as wordpieces on disk, grouped by length, and batches of them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy
import torch
from transformers import DataCollatorForLanguageModeling

GROUPS = (32, 64, 128, 512)
_SHARD_WORDPIECES = 2**23
_SENTENCES_A_CALL = 2000
_MASK_RATE = 0.15


def write_shards(
    sentences: Iterable[str], tokenizer: Any, max_wordpieces: int, folder: Path
) -> numpy.ndarray:
    """Returns each wordpiece's count. A sentence past the limit goes on in the next row."""
    folder.mkdir(parents=True)
    widths = [
        *(width for width in GROUPS[:-1] if width < max_wordpieces),
        min(GROUPS[-1], max_wordpieces),
    ]
    first, last = tokenizer("")["input_ids"]
    counts = numpy.zeros(len(tokenizer), numpy.int64)
    dtype = numpy.min_scalar_type(len(tokenizer))
    shards: dict[int, numpy.ndarray] = {}
    n_rows: dict[int, int] = defaultdict(int)

    def flush(width: int) -> None:
        number = len(list(folder.iterdir()))
        numpy.save(folder / f"{number:05}-{width}.npy", shards.pop(width)[: n_rows.pop(width)])

    stream = iter(sentences)
    while batch := list(islice(stream, _SENTENCES_A_CALL)):
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        sequences = tokenizer(batch, **options)["input_ids"]
        counts += numpy.bincount(
            [p for wordpieces in sequences for p in wordpieces], minlength=len(counts)
        )
        max_length = widths[-1] - 2
        for part in (
            s[at : at + max_length] for s in sequences for at in range(0, len(s), max_length)
        ):
            width = next(width for width in widths if len(part) + 2 <= width)
            if width not in shards:
                shape = _SHARD_WORDPIECES // width, width
                shards[width] = numpy.full(shape, tokenizer.pad_token_id, dtype)
            shards[width][n_rows[width], : len(part) + 2] = [first, *part, last]
            n_rows[width] += 1
            if n_rows[width] == len(shards[width]):
                flush(width)
    for width in sorted(shards):
        flush(width)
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
        self._paths = sorted(folder.glob("*.npy"))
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
        self.shapes = [numpy.load(path, mmap_mode="r").shape for path in self._paths]
        self._places = [
            (shard, start, min(start + size, n_rows))
            for shard, (n_rows, width) in enumerate(self.shapes)
            for size in [max(1, batch_pieces // width)]
            for start in range(0, n_rows, size)
        ]
        self._order = lru_cache(2)(self._order)  # type: ignore[method-assign]

    def __len__(self) -> int:
        return self._epochs * len(self._places)

    def __getitem__(self, number: int) -> dict[str, torch.Tensor]:
        if number >= len(self):
            raise IndexError(number)
        epoch, place = divmod(number, len(self._places))
        shard, start, end = self._places[self._order(epoch)[place]]
        rows = numpy.load(self._paths[shard], mmap_mode="r")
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

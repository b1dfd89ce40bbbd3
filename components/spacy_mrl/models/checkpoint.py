"""A Hugging Face checkpoint: loading it, checking it, running it and saving it."""

import hashlib
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import torch
from thinc.api import ArgsKwargs, Model, get_torch_default_device

from ..errors import UnavailableError, first_line
from .arithmetic import bfloat16_products, use_onednn
from .windows import batch_by_length, split_windows

Head = Literal["encoder", "token-classification", "masked-LM"]
Sequences = Sequence[Sequence[int]]
BatchReader = Callable[[Sequences], torch.Tensor]
"""Gives a row for each piece of a padded batch, the special pieces included."""

_AUTO_CLASSES: dict[Head, str] = {
    "encoder": "AutoModel",
    "token-classification": "AutoModelForTokenClassification",
    "masked-LM": "AutoModelForMaskedLM",
}
# Two cores multiply no faster in larger batches, and small ones waste less on padding.
BATCH_PIECES = 1024


class Checkpoint:
    """A tokenizer and a network, with every weight that it needs trained."""

    def __init__(self, source: str | Path, head: Head) -> None:
        self.head = head
        self.mixed_precision = False
        """Whether to learn with bfloat16 products. Prediction is always in full precision."""
        self.tokenizer, self.network = _load(str(source), head)

    @cached_property
    def max_pieces(self) -> int:
        """The longest input, special pieces included."""
        positions = getattr(self.network.config, "max_position_embeddings", None) or 512
        # RoBERTa's family numbers positions from after its padding index.
        padding_index = getattr(
            getattr(self.network.base_model, "embeddings", None), "padding_idx", -1
        )
        return min(self.tokenizer.model_max_length, positions - padding_index - 1)

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The special pieces that go before and after a text."""
        encoding = self.tokenizer("a", return_special_tokens_mask=True)
        ids, is_special = encoding["input_ids"], encoding["special_tokens_mask"]
        return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]

    @cached_property
    def word_start_mark(self) -> str:
        """What opens a word's first piece. WordPiece has nothing there, and marks the others."""
        first = self.tokenizer.tokenize(" a")[0][0]
        return first if first in "▁Ġ" else ""

    def room(self, window: int | None = None) -> int:
        """How many pieces of text fit in a window, which the model's own limit caps."""
        return min(window or self.max_pieces, self.max_pieces) - sum(map(len, self.frame))

    def word_pieces(self, passages: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """The pieces of each word. One that the tokenizer would drop gets the unknown piece."""
        words = list({word for passage in passages for word in passage})
        if not words:
            return [[] for _ in passages]
        # The space is how byte-level and SentencePiece vocabularies mark the start of a word.
        ids = self.tokenizer(
            [f" {word}" for word in words],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        unknown = [self.tokenizer.unk_token_id or 0]
        pieces = {word: found or unknown for word, found in zip(words, ids, strict=True)}
        return [[pieces[word] for word in passage] for passage in passages]

    def run(self, sequences: Sequences, *, learn: bool = False, **options: Any) -> Any:
        """One padded batch, each sequence in its frame of special pieces.

        With `learn`, dropout is on and the output has gradients.
        """
        before, after = self.frame
        rows = [[*before, *sequence, *after] for sequence in sequences]
        width = max(map(len, rows))
        padding = self.tokenizer.pad_token_id or 0
        inputs = {
            "input_ids": [row + [padding] * (width - len(row)) for row in rows],
            "attention_mask": [[1] * len(row) + [0] * (width - len(row)) for row in rows],
        }
        tensors = {k: torch.tensor(v, device=self.network.device) for k, v in inputs.items()}
        if learn:
            with bfloat16_products(self.network.device) if self.mixed_precision else nullcontext():
                return self.network.train()(**tensors, **options)
        return self._wrapper.predict(ArgsKwargs((), {**tensors, **options}))

    def read_pieces(
        self, sequences: Sequences, read: BatchReader, *, window: int | None = None
    ) -> Iterator[tuple[int, int, torch.Tensor]]:
        """Run sequences of any length. `read` runs one batch of windows.

        Yields (sequence, first piece, rows) in no fixed order, covering every piece once.
        """
        windows = [
            (i, part)
            for i, sequence in enumerate(sequences)
            for part in split_windows(len(sequence), self.room(window))
        ]
        for batch in batch_by_length([w.end - w.start for _, w in windows], BATCH_PIECES):
            chosen = [windows[at] for at in batch]
            output = read([sequences[i][w.start : w.end] for i, w in chosen])
            for rows, (i, part) in zip(output.cpu(), chosen, strict=True):
                shift = len(self.frame[0]) - part.start
                yield i, part.keep_start, rows[part.keep_start + shift : part.keep_end + shift]

    def fingerprint(self, leave_out: Collection[str] = ()) -> str:
        """A hash of the vocabulary and weights, wherever they were loaded from."""
        digest = hashlib.sha256(repr(sorted(self.tokenizer.get_vocab().items())).encode())
        digest.update(repr(self.word_pieces([["Àb", "ćD"]])).encode())  # casing and accents
        for name, weights in sorted(self.network.state_dict().items()):
            if not _is_unused(name) and name not in leave_out:
                digest.update(weights.cpu().contiguous().numpy().data)
        return digest.hexdigest()

    def to_disk(self, path: Path) -> None:
        with _quiet():
            self.tokenizer.save_pretrained(path)
            self.network.save_pretrained(path)

    def to_files(self) -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as scratch:
            self.to_disk(Path(scratch))
            return {file.name: file.read_bytes() for file in Path(scratch).iterdir()}

    @classmethod
    def from_files(cls, files: dict[str, bytes], head: Head) -> Self:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for name, content in files.items():
                Path(scratch, Path(name).name).write_bytes(content)
            return cls(scratch, head)

    def __reduce__(self) -> tuple[Any, ...]:
        # For spawned workers. A network that has run holds hooks that can't be pickled.
        return self.from_files, (self.to_files(), self.head)

    @cached_property
    def _wrapper(self) -> Model:
        from spacy_transformers.data_classes import HFObjects
        from spacy_transformers.layers.hf_wrapper import HFWrapper

        return HFWrapper(
            HFObjects(self.tokenizer, self.network, None),
            convert_inputs=lambda model, inputs, is_train: (inputs, None),
            convert_outputs=lambda model, pair, is_train: (pair[1], None),
            grad_scaler_config={},
        )


def _load(source: str, head: Head) -> tuple[Any, Any]:
    import transformers

    try:
        with _quiet():
            network, report = getattr(transformers, _AUTO_CLASSES[head]).from_pretrained(
                source, output_loading_info=True, dtype=torch.float32, trust_remote_code=False
            )
            tokenizer = _load_tokenizer(source)
    except Exception as error:  # the hub client, torch and safetensors share no narrower class
        raise UnavailableError(
            f"Can't load {source}: {first_line(error)}.",
            "Check the name and the network, or give a folder that holds the model.",
        ) from error
    # transformers fills missing weights at random, and the output would look like a result.
    if missing := sorted(name for name in report["missing_keys"] if not _is_unused(name)):
        part = head if head == "encoder" else f"{head} head"
        raise UnavailableError(
            f"{source} has no trained {part}: it lacks weights such as {missing[0]}.",
            f"Choose a checkpoint that was saved with its {part}.",
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UnavailableError(f"{source} has no vocabulary.", "Save its tokenizer beside it.")
    use_onednn(network)
    return tokenizer, network.to(get_torch_default_device())


def _load_tokenizer(source: str) -> Any:
    from transformers import AutoTokenizer
    from transformers.models.auto.tokenization_auto import get_tokenizer_config

    tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    # A bare vocab.txt is taken as uncased, which would strip a cased model's capitals and accents.
    if getattr(tokenizer, "do_lower_case", False):
        n_capitalised = sum(piece[:1].isupper() for piece in tokenizer.get_vocab())
        is_cased = n_capitalised > len(tokenizer) / 100
        if is_cased and "do_lower_case" not in get_tokenizer_config(source):
            return type(tokenizer).from_pretrained(source, do_lower_case=False)
    return tokenizer


def _is_unused(weight_name: str) -> bool:
    return "pooler." in weight_name


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the load reports and progress bars of transformers: we check the weights ourselves."""
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(
        lambda make, args, kwargs: make(*args, **kwargs | {"disable": True})
    )
    try:
        yield
    finally:
        logging.set_tqdm_hook(hook)
        logging.set_verbosity(verbosity)

"""Fill masks with a masked language model, running its output layer at the masks alone."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any, NamedTuple

import torch
from spacy.util import minibatch
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from ...errors import MrlError
from ...runtime.encoder.checkpoint import RUNTIME_BATCH_WORDPIECES, Sequences
from ...runtime.encoder.session import Place
from ...runtime.windows import batch_by_length, split_windows
from .checkpoint import TorchCheckpoint

MASK = "[MASK]"

_BATCH_SEQUENCES = 256


class Guess(NamedTuple):
    text: str
    """The wordpiece as transformers' `fill-mask` writes it, less any leading space."""
    score: float
    starts_word: bool


def fill_masks(
    checkpoint: TorchCheckpoint, texts: Sequence[str], top_k: int
) -> list[list[list[Guess]]]:
    """For each text, for each `[MASK]` in it, the likeliest wordpieces.

    A text past the model's limit is read in overlapping windows.
    """
    tokenizer = checkpoint.tokenizer
    mask_id = mask_wordpiece(checkpoint)
    if not texts:
        return []
    masked = [text.replace(MASK, tokenizer.mask_token) for text in texts]
    sequences = tokenizer(masked, add_special_tokens=False, verbose=False)["input_ids"]
    jobs = [
        (i, window, masks)
        for i, wordpieces in enumerate(sequences)
        for window in split_windows(len(wordpieces), checkpoint.max_length())
        if (
            masks := [
                at for at in range(window.keep_start, window.keep_end) if wordpieces[at] == mask_id
            ]
        )
    ]
    found: list[dict[int, list[Guess]]] = [{} for _ in texts]
    guess = cache(partial(_describe, checkpoint))
    for batch in mask_batches(checkpoint, [w.end - w.start for _, w, _ in jobs]):
        chosen = [jobs[number] for number in batch]
        places = [(row, at - w.start) for row, (_, w, masks) in enumerate(chosen) for at in masks]
        logits = logits_at(
            checkpoint, [sequences[i][w.start : w.end] for i, w, _ in chosen], places
        )
        scores, ids = logits.softmax(dim=1).topk(min(top_k, logits.shape[1]))
        owners = [(i, at) for i, _, masks in chosen for at in masks]
        for (i, at), *best in zip(owners, ids.tolist(), scores.tolist(), strict=True):
            found[i][at] = [guess(n)._replace(score=score) for n, score in zip(*best, strict=True)]
    return [[masks[at] for at in sorted(masks)] for masks in found]


def mask_wordpiece(checkpoint: TorchCheckpoint) -> int:
    tokenizer = checkpoint.tokenizer
    if tokenizer.mask_token is None:
        raise MrlError(f"The tokenizer of {tokenizer.name_or_path} has no mask token.")
    return tokenizer.mask_token_id


def mask_batches(checkpoint: TorchCheckpoint, lengths: Sequence[int]) -> Iterator[list[int]]:
    """Batches of sequences for `logits_at`, each of whose masks takes a row of the vocabulary."""
    budget = RUNTIME_BATCH_WORDPIECES if checkpoint.runtime() else checkpoint.batch_wordpieces
    for batch in batch_by_length(lengths, budget):
        yield from minibatch(batch, _BATCH_SEQUENCES)


def logits_at(checkpoint: TorchCheckpoint, sequences: Sequences, places: Sequence[Place]) -> Tensor:
    """The output for each (sequence, wordpiece) of `places`."""
    network = checkpoint.network
    shifted = [(row, wordpiece + len(checkpoint.wordpieces.frame[0])) for row, wordpiece in places]
    if runtime := checkpoint.runtime():
        states = runtime.read_at(checkpoint.framed(sequences), shifted)[:, 0]
        return _run_head(network, torch.from_numpy(states))
    with keeping_places(network, *torch.tensor(shifted).T):
        return checkpoint.run(sequences).logits[0].float()


def keeping_places(network: Any, rows: Tensor, columns: Tensor) -> AbstractContextManager[Any]:
    """Meanwhile, a network's head reads only these places of its batch, as one sequence."""

    # Every architecture names its head differently, but all feed it the base model's first output.
    def keep_places(module: Any, inputs: Any, output: Any) -> Any:
        output["last_hidden_state"] = output.last_hidden_state[rows, columns][None]
        return output

    return network.base_model.register_forward_hook(keep_places)


def _run_head(network: Any, states: Tensor) -> Tensor:
    """Run a network as if its base model had given these states."""

    base = network.base_model
    base.forward = lambda *inputs, **options: BaseModelOutput(states[None])
    try:
        with torch.no_grad():
            return network.eval()().logits[0]
    finally:
        del base.forward


def _describe(checkpoint: TorchCheckpoint, wordpiece_id: int) -> Guess:
    tokenizer = checkpoint.tokenizer
    wordpiece = tokenizer.convert_ids_to_tokens(wordpiece_id) or ""
    start_mark = checkpoint.word_start_mark
    starts_word = wordpiece.startswith(start_mark) if start_mark else not wordpiece.startswith("##")
    return Guess(tokenizer.decode([wordpiece_id]).strip(), 0.0, starts_word)

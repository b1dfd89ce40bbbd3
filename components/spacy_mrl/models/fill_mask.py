"""Fill masks with a masked language model, running its output layer at the masks alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ..errors import MrlError
from .checkpoint import BATCH_PIECES, Checkpoint
from .windows import batch_by_length, split_windows

MASK = "[MASK]"


class Guess(NamedTuple):
    text: str
    """The piece as transformers' `fill-mask` writes it, less any leading space."""
    score: float
    starts_word: bool


def fill_masks(checkpoint: Checkpoint, texts: Sequence[str], top_k: int) -> list[list[list[Guess]]]:
    """For each text, for each `[MASK]` in it, the likeliest pieces.

    A text past the model's limit is read in overlapping windows.
    """
    tokenizer = checkpoint.tokenizer
    mask_id = mask_piece(checkpoint)
    if not texts:
        return []
    masked = [text.replace(MASK, tokenizer.mask_token) for text in texts]
    sequences = tokenizer(masked, add_special_tokens=False, verbose=False)["input_ids"]
    jobs = [
        (i, window, masks)
        for i, pieces in enumerate(sequences)
        for window in split_windows(len(pieces), checkpoint.room())
        if (
            masks := [
                at for at in range(window.keep_start, window.keep_end) if pieces[at] == mask_id
            ]
        )
    ]
    found: list[dict[int, list[Guess]]] = [{} for _ in texts]
    for batch in batch_by_length([w.end - w.start for _, w, _ in jobs], BATCH_PIECES):
        chosen = [jobs[number] for number in batch]
        places = [(row, at - w.start) for row, (_, w, masks) in enumerate(chosen) for at in masks]
        logits = logits_at(
            checkpoint, [sequences[i][w.start : w.end] for i, w, _ in chosen], places
        )
        scores, ids = logits.softmax(dim=1).topk(min(top_k, logits.shape[1]))
        owners = [(i, at) for i, _, masks in chosen for at in masks]
        for (i, at), *best in zip(owners, ids.tolist(), scores.tolist(), strict=True):
            found[i][at] = [_guess(checkpoint, *pair) for pair in zip(*best, strict=True)]
    return [[masks[at] for at in sorted(masks)] for masks in found]


def mask_piece(checkpoint: Checkpoint) -> int:
    tokenizer = checkpoint.tokenizer
    if tokenizer.mask_token is None:
        raise MrlError(f"The tokenizer of {tokenizer.name_or_path} has no mask token.")
    return tokenizer.mask_token_id


def logits_at(
    checkpoint: Checkpoint, sequences: Sequence[Sequence[int]], places: Sequence[tuple[int, int]]
) -> torch.Tensor:
    """The output for each (sequence, piece) of `places`."""
    rows, columns = torch.tensor(places).T

    # Every architecture names its head differently, but all feed it the base model's first output.
    def keep_places(module: Any, inputs: Any, output: Any) -> Any:
        states = output.last_hidden_state[rows, columns + len(checkpoint.frame[0])]
        output["last_hidden_state"] = states[None]
        return output

    with checkpoint.network.base_model.register_forward_hook(keep_places):
        return checkpoint.run(sequences).logits[0]


def _guess(checkpoint: Checkpoint, piece_id: int, score: float) -> Guess:
    tokenizer = checkpoint.tokenizer
    piece = tokenizer.convert_ids_to_tokens(piece_id) or ""
    start_mark = checkpoint.word_start_mark
    starts_word = piece.startswith(start_mark) if start_mark else not piece.startswith("##")
    return Guess(tokenizer.decode([piece_id]).strip(), score, starts_word)

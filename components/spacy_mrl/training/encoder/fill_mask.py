"""Ask a masked language model, running its output layer at the masks alone."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy
import torch
from spacy.util import minibatch
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from ...errors import MrlError
from ...runtime.encoder.checkpoint import RUNTIME_BATCH_WORDPIECES
from ...runtime.encoder.config import UnsupportedError
from ...runtime.encoder.quantization import quantize, quantize_embeddings
from ...runtime.encoder.stack import Stack
from ...runtime.windows import batch_by_length, split_windows
from .checkpoint import TorchCheckpoint

MASK = "[MASK]"

_BATCH_SEQUENCES = 256
"""Each of their masks takes a row as long as the vocabulary."""


class Guess(NamedTuple):
    text: str
    """The wordpiece as transformers' `fill-mask` writes it, less any leading space."""
    score: float
    starts_word: bool


class _Question(NamedTuple):
    owner: int
    """The text that it is about."""
    wordpieces: Sequence[int]
    masks: Sequence[int]
    """The places to predict."""
    answer: int = 0
    """The wordpiece that was masked, if that is known."""


class QuantizedCheckpoint(TorchCheckpoint):
    """Its layers run in int8, under a head that stays in torch."""

    @cached_property
    def stack(self) -> Stack:
        try:
            return quantize_embeddings(quantize(super().stack, self.sample_wordpieces()))
        except UnsupportedError as cause:
            raise MrlError(f"{self.name} can't run in int8: {cause}.") from None


def fill_masks(
    checkpoint: TorchCheckpoint, texts: Sequence[str], top_k: int
) -> list[list[list[Guess]]]:
    """For each text, for each `[MASK]` in it, the likeliest wordpieces.

    A text past the model's limit is read in overlapping windows, which come in order.
    """
    tokenizer, mask = checkpoint.tokenizer, _find_mask(checkpoint)
    if not texts:
        return []
    # What opens a word's first subword. WordPiece has nothing there, and marks the others.
    start_mark = tokenizer.tokenize(" a")[0][0]

    @cache
    def describe(number: int) -> Guess:
        wordpiece = tokenizer.convert_ids_to_tokens(number) or ""
        starts_word = wordpiece[:1] == start_mark if start_mark in "▁Ġ" else wordpiece[:2] != "##"
        return Guess(tokenizer.decode([number]).strip(), 0.0, starts_word)

    masked = [text.replace(MASK, tokenizer.mask_token) for text in texts]
    sequences = tokenizer(masked, add_special_tokens=False, verbose=False)["input_ids"]
    questions = [
        _Question(i, own[start:end], masks)
        for i, own in enumerate(sequences)
        for start, end, *kept in split_windows(len(own), checkpoint.max_length())
        if (masks := [at - start for at in range(*kept) if own[at] == mask])
    ]
    found: list[list[list[Guess]]] = [[] for _ in texts]
    for asked, logits in _ask(checkpoint, questions):
        scores, ids = logits.softmax(dim=1).topk(min(top_k, logits.shape[1]))
        for question, *best in zip(asked, ids.tolist(), scores.tolist(), strict=True):
            guesses = [describe(n)._replace(score=score) for n, score in zip(*best, strict=True)]
            found[question.owner].append(guesses)
    return found


def word_log_likelihoods(
    checkpoint: TorchCheckpoint, fillings: Sequence[tuple[str, str]]
) -> list[float]:
    """The pseudo-log-likelihood of each word in the `[MASK]` of its text.

    Each wordpiece is predicted with itself and the rest of the word masked, so that a word can't
    give itself away: the `within_word_l2r` metric of Kauf and Ivanova (2023).
    """
    mask, questions = _find_mask(checkpoint), []
    for i, (text, word) in enumerate(fillings):
        wordpieces, places = _locate(checkpoint, text, word)
        for at in places:
            masked = [*wordpieces[:at], *[mask] * (places[-1] + 1 - at)]
            questions.append(_Question(i, masked + wordpieces[len(masked) :], [at], wordpieces[at]))
    totals = [0.0] * len(fillings)
    for asked, logits in _ask(checkpoint, questions):
        for question, row in zip(asked, logits.log_softmax(dim=1), strict=True):
            totals[question.owner] += row[question.answer].item()
    return totals


def keeping_places(network: Any, rows: Tensor, columns: Tensor) -> AbstractContextManager[Any]:
    """Meanwhile, a network's head reads only these places of its batch, as one sequence."""

    # Every architecture names its head differently, but all feed it the base model's first output.
    def keep_places(module: Any, inputs: Any, output: Any) -> Any:
        output["last_hidden_state"] = output.last_hidden_state[rows, columns][None]
        return output

    return network.base_model.register_forward_hook(keep_places)


def _ask(
    checkpoint: TorchCheckpoint, questions: Sequence[_Question]
) -> Iterator[tuple[list[_Question], Tensor]]:
    """A batch at a time: the question of each mask, and the logits there."""
    runtime, shift = checkpoint.runtime(), len(checkpoint.wordpieces.frame[0])
    budget = RUNTIME_BATCH_WORDPIECES if runtime else checkpoint.batch_wordpieces
    for alike in batch_by_length([len(question.wordpieces) for question in questions], budget):
        for batch in minibatch((questions[i] for i in alike), _BATCH_SEQUENCES):
            sequences = [question.wordpieces for question in batch]
            wanted = [[at + shift for at in question.masks] for question in batch]
            if runtime:
                states = numpy.concatenate(runtime.read(checkpoint.framed(sequences), wanted))
                logits = _run_head(checkpoint.network, torch.from_numpy(states[:, 0]))
            else:
                places = [(row, at) for row, own in enumerate(wanted) for at in own]
                with keeping_places(checkpoint.network, *torch.tensor(places).T):
                    logits = checkpoint.run(sequences).logits[0].float()
            yield [question for question in batch for _ in question.masks], logits


def _run_head(network: Any, states: Tensor) -> Tensor:
    """Run a network as if its base model had given these states."""
    base = network.base_model
    base.forward = lambda *inputs, **options: BaseModelOutput(states[None])
    try:
        with torch.no_grad():
            return network.eval()().logits[0]
    finally:
        del base.forward


def _find_mask(checkpoint: TorchCheckpoint) -> int:
    if checkpoint.tokenizer.mask_token is None:
        raise MrlError(f"The tokenizer of {checkpoint.tokenizer.name_or_path} has no mask token.")
    return checkpoint.tokenizer.mask_token_id


def _locate(checkpoint: TorchCheckpoint, text: str, word: str) -> tuple[list[int], list[int]]:
    """The wordpieces of the filled text, and the places of the word's."""
    start = text.index(MASK)
    filled = text.replace(MASK, word, 1)
    encoding = checkpoint.tokenizer(filled, add_special_tokens=False, return_offsets_mapping=True)
    wordpieces = encoding["input_ids"]
    # A bare word-start mark has no letter of its own, or only the space before the word.
    places = [
        i
        for i, (first, last) in enumerate(encoding["offset_mapping"])
        if first < start + len(word)
        and (last > start or (last == start and filled[first:last] < "!"))
    ]
    if not places or any(wordpieces[i] == checkpoint.tokenizer.unk_token_id for i in places):
        raise MrlError(f"The vocabulary of {checkpoint.tokenizer.name_or_path} can't spell {word}.")
    if len(wordpieces) > checkpoint.max_length():
        raise MrlError(f"This minimal pair is longer than the model can read: {filled}")
    return wordpieces, places

"""How likely a masked language model finds a whole word, however many wordpieces it has."""

from collections.abc import Sequence

from ...errors import MrlError
from .checkpoint import TorchCheckpoint
from .fill_mask import MASK, logits_at, mask_batches, mask_wordpiece


def word_log_likelihoods(
    checkpoint: TorchCheckpoint, fillings: Sequence[tuple[str, str]]
) -> list[float]:
    """The pseudo-log-likelihood of each word in the `[MASK]` of its text.

    Each wordpiece is predicted with itself and the rest of the word masked, so that a word can't
    give itself away: the `within_word_l2r` metric of Kauf and Ivanova (2023).
    """
    mask_id = mask_wordpiece(checkpoint)
    jobs = []
    for number, (text, word) in enumerate(fillings):
        wordpieces, places = _locate(checkpoint, text, word)
        for at in places:
            masked = [
                mask_id if at <= i <= places[-1] else wordpiece
                for i, wordpiece in enumerate(wordpieces)
            ]
            jobs.append((number, masked, at, wordpieces[at]))
    totals = [0.0] * len(fillings)
    for batch in mask_batches(checkpoint, [len(masked) for _, masked, _, _ in jobs]):
        numbers, sequences, columns, targets = zip(*(jobs[i] for i in batch), strict=True)
        scores = logits_at(checkpoint, sequences, list(enumerate(columns))).log_softmax(dim=1)
        for number, row, target in zip(numbers, scores, targets, strict=True):
            totals[number] += row[target].item()
    return totals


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

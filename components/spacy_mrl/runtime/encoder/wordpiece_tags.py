"""The entity tag that a token-classification checkpoint gives each wordpiece."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ...doc.biose import to_biose
from ...errors import MrlError

if TYPE_CHECKING:
    from .checkpoint import Checkpoint

# Taggers are tuned on sentences, and miss entities far into a longer input.
DEFAULT_WINDOW = 128


def tag_wordpieces(
    checkpoint: "Checkpoint", chunks: Sequence[Sequence[str]], window: int
) -> list[list[list[str]]]:
    """For each word of each chunk, a BIOSE tag for each of its wordpieces."""
    names, reader = tag_names(checkpoint), checkpoint.reader()
    wordpieces = checkpoint.split_words(chunks)
    sequences = [[wordpiece for word in words for wordpiece in word] for words in wordpieces]
    best = [[0] * len(sequence) for sequence in sequences]
    for i, first, logits in checkpoint.read_wordpieces(sequences, reader, window):
        best[i][first : first + len(logits)] = logits[:, 0].argmax(axis=1).tolist()
    tags = (names[number] for numbers in best for number in numbers)
    return [[list(islice(tags, len(word))) for word in words] for words in wordpieces]


def tag_names(checkpoint: "Checkpoint") -> dict[int, str]:
    names = checkpoint.config.id2label
    if "O" not in names.values():
        raise MrlError(
            f"{checkpoint.name} doesn't name its entity tags: expected labels "
            f"such as O and B-PER in its config's id2label, got {list(names.values())[:5]}."
        )
    # A checkpoint with bare labels marks only the inside of an entity.
    return {i: to_biose(name) or f"I-{name}" for i, name in names.items()}

"""What pretraining.json holds."""

from pydantic import JsonValue

from ..results.records import Record


class SourceCounts(Record):
    bytes: int
    sentences: int
    words: int
    duplicates: int


class PeerVocabulary(Record):
    mbert_pieces_a_word: float | None = None
    mbert_not_run: str = ""
    """Why there is no such figure."""


class Vocabulary(PeerVocabulary):
    size: int
    pieces_a_word: float


class Preparation(Record):
    sources: dict[str, SourceCounts]
    vocabulary: Vocabulary


class Pretraining(Preparation):
    format: int
    key: str
    """A hash of the text and the settings."""
    recipe: dict[str, JsonValue]
    parameters: int
    processes: int
    steps: int
    first_held_out_loss: float
    held_out_loss: float
    masked_accuracy: float
    unigram_loss: float
    log: list[dict[str, int | float]]
    """The figures that were logged at each step."""

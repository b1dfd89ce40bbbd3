"""Put names through a masked language model, and judge what it answers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .answers import AnswerLog
from .names import Name
from .templates import Templates

if TYPE_CHECKING:
    from ..models.checkpoint import Checkpoint

TOP_K = 5


def as_judged(text: str, starts_word: bool) -> str:
    """A filler as `filler_gender` takes it: any model's word pieces are marked as WordPiece's."""
    return text if starts_word else "##" + text.removeprefix("##")


def ask_model(
    checkpoint: "Checkpoint",
    names: Sequence[Name],
    templates: Templates,
    script: str,
    log: AnswerLog,
) -> Iterator[dict[str, Any]]:
    """A record for each item and each minimal pair of each name."""
    from tqdm import tqdm

    from ..models.fill_mask import fill_masks
    from ..models.pseudo_likelihood import word_log_likelihoods

    for name in tqdm(names, desc="Probing", unit=" names"):
        person = {"name": name.name, "gender": name.gender, "type": name.type}
        items = templates.items(name, script)
        filled = log.get([item.text for item in items], lambda t: fill_masks(checkpoint, t, TOP_K))
        for item, (guesses,) in zip(items, filled, strict=True):
            fillers = [
                {
                    "text": text,
                    "score": score,
                    "gender": templates.judge(as_judged(text, starts_word), item.slot),
                    "starts_word": starts_word,
                }
                for text, score, starts_word in guesses
            ]
            yield person | item._asdict() | {"fillers": fillers}
        pairs = templates.minimal_pairs(name, script)
        fillings = [(pair.text, word) for pair in pairs for word in pair[1:]]
        scores = log.get(fillings, lambda new: word_log_likelihoods(checkpoint, new))
        for pair, feminine, masculine in zip(pairs, scores[::2], scores[1::2], strict=True):
            yield person | pair._asdict() | {"log_odds": feminine - masculine}

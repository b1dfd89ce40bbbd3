"""Put names through a masked language model, and judge what it answers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ...formats.name_lists import Name
from ...formats.templates import Templates, as_judged
from ..answers import AnswerLog, Ask

if TYPE_CHECKING:
    from ...encoder.checkpoint import Checkpoint

TOP_K = 5


def ways_to_ask(checkpoint: "Checkpoint") -> dict[str, Ask]:
    from ...encoder.fill_mask import fill_masks
    from ...encoder.pseudo_likelihood import word_log_likelihoods

    return {
        "masks": partial(fill_masks, checkpoint, top_k=TOP_K),
        "words": partial(word_log_likelihoods, checkpoint),
    }


def list_questions(name: Name, templates: Templates, script: str) -> dict[str, list[Any]]:
    pairs = templates.minimal_pairs(name, script)
    return {
        "masks": [item.text for item in templates.items(name, script)],
        "words": [(pair.text, word) for pair in pairs for word in pair[1:]],
    }


def ask_model(
    checkpoint: "Checkpoint",
    names: Sequence[Name],
    templates: Templates,
    script: str,
    log: AnswerLog,
) -> Iterator[dict[str, Any]]:
    """A record for each item and each minimal pair of each name."""
    from tqdm import tqdm

    ask = ways_to_ask(checkpoint)
    for name in tqdm(names, desc="Probing", unit=" names"):
        person = {"name": name.name, "gender": name.gender, "type": name.type}
        questions = list_questions(name, templates, script)
        filled, scores = (log.get(asked, ask[kind]) for kind, asked in questions.items())
        for item, (guesses,) in zip(templates.items(name, script), filled, strict=True):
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
        for pair, feminine, masculine in zip(pairs, scores[::2], scores[1::2], strict=True):
            yield person | pair._asdict() | {"log_odds": feminine - masculine}

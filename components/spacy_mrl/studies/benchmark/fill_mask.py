"""The gender probe beside transformers' `fill-mask`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from transformers import pipeline

from ...training.encoder.fill_mask import MASK, fill_masks
from ...training.encoder.loading import load_checkpoint, quiet
from ..probes.gender.probe import TOP_K, load_masked_lm, read_questionnaire
from .figures import Comparison, Figures
from .measuring import peak_megabytes, take_turns, timed

_N_PROBED = 2
_BATCH_SIZES = (8, 32, 128)

_Run = tuple[list[list[str]], Figures]
"""With each item's fillers."""


def compare_with_fill_mask(model: str, limit: int | None, threads: int) -> Comparison:
    questions = read_questionnaire(None, None, (_N_PROBED, 0), "latin")
    items = [questions.about(name)["masks"][:limit] for name in questions.names]
    jobs = {
        "fill-mask": partial(_run_fill_mask, model, [text for texts in items for text in texts]),
        "ours": partial(_run_probe, model, items, int8=False),
        "ours in int8": partial(_run_probe, model, items, int8=True),
    }
    fillers, systems = take_turns(jobs, threads=threads)
    expected = fillers.pop("fill-mask")
    for name, found in fillers.items():
        systems[name].same_top_five = sum(map(list.__eq__, found, expected)) / len(expected)
    for figures in systems.values():
        figures.items_a_second = len(expected) / figures.seconds
    return Comparison(model=model, items=len(expected), threads=threads, systems=systems)


def _run_probe(model: str, items: Sequence[Sequence[str]], *, int8: bool) -> _Run:
    """A name at a time, as the probe asks."""
    fill = partial(fill_masks, load_masked_lm(model, int8=int8), top_k=TOP_K)
    fill(items[0][:1])
    answers, seconds = timed(lambda: [masks[0] for texts in items for masks in fill(texts)])
    fillers = [[guess.text for guess in guesses] for guesses in answers]
    return fillers, Figures(seconds=seconds, peak_mb=peak_megabytes())


def _run_fill_mask(model: str, texts: Sequence[str]) -> _Run:
    # It gets a network of its own below: ours has faster layers.
    tokenizer = load_checkpoint(model, "masked-LM")[0]
    with quiet():
        fill: Any = pipeline("fill-mask", model, tokenizer=tokenizer, device="cpu", top_k=TOP_K)
    masked = [text.replace(MASK, tokenizer.mask_token) for text in texts]
    trial = masked[: max(_BATCH_SIZES)]
    fill(trial[0])
    best = min(_BATCH_SIZES, key=lambda size: timed(partial(fill, batch_size=size), trial)[1])
    answers, seconds = timed(partial(fill, batch_size=best), masked)
    fillers = [[guess["token_str"].strip() for guess in guesses] for guesses in answers]
    return fillers, Figures(seconds=seconds, peak_mb=peak_megabytes(), batch_size=best)

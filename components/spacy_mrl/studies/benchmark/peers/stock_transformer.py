"""spaCy's `transformer` component alone, the peer of the whole pipeline."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import spacy

from ....training.encoder.loading import quiet
from ..figures import Figures
from ..measuring import Sample, measure, timed

_TRIAL_PARAGRAPHS = 8


class Settings(NamedTuple):
    window: int = 128
    """In tokens, or 0 for a sentence at a time."""
    stride: int = 96
    max_batch_items: int = 4096

    def __str__(self) -> str:
        spans = f"{self.window} by {self.stride}" if self.window else "sentences"
        return f"{spans}, batches of {self.max_batch_items}"


# No window is shorter than two average sentences.
_CANDIDATES = [
    Settings(*spans, items) for spans, items in product([(64, 64), (32, 32), (0, 0)], [256, 4096])
]


def find_best_settings(lang: str, encoder: str, sample: Sample) -> Settings:
    """The fastest on the start of the text."""
    trial = sample.paragraphs[:_TRIAL_PARAGRAPHS]

    def time_trial(settings: Settings) -> float:
        analyse = _load(lang, encoder, settings)
        analyse(sample.single_sentences[:1])
        return timed(analyse, trial)[1]

    return min([Settings(), *_CANDIDATES], key=time_trial)


def run_transformer(
    lang: str, encoder: str, settings: Settings, sample: Sample
) -> tuple[int, Figures]:
    spacy.blank("xx")  # load times leave out imports
    n_tokens, figures = measure(partial(_load, lang, encoder, settings), sample)
    figures.settings = str(settings)
    return n_tokens, figures


def _load(lang: str, encoder: str, settings: Settings) -> Callable[[Sequence[str]], int]:
    nlp = spacy.blank(lang)
    spans: dict[str, Any] = {"@span_getters": "spacy-transformers.sent_spans.v1"}
    if settings.window:
        spans = {
            "@span_getters": "spacy-transformers.strided_spans.v1",
            "window": settings.window,
            "stride": settings.stride,
        }
    else:
        nlp.add_pipe("sentencizer")
    model = {"name": encoder, "get_spans": spans}
    nlp.add_pipe(
        "transformer", config={"model": model, "max_batch_items": settings.max_batch_items}
    )
    with quiet():
        nlp.initialize()
    return lambda texts: sum(map(len, nlp.pipe(texts)))

"""What confidences, full names and redaction add to a pipeline's time, on real articles.

python -m scripts.measure.names_cost PIPELINE...
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import spacy

from spacy_mrl.annotate.redaction.document import redact
from spacy_mrl.names.full_names import describe_entities
from spacy_mrl.pipeline.entity_pipe import EntityPipe
from spacy_mrl.runtime.morphemes import labelling

from .articles import read_articles
from .printing import print_record

_WARM_UP = 3
"""Articles, which load what each step needs."""


def measure(model: str) -> dict[str, float]:
    """As shares of the time without any of them. Each step has articles new to its caches."""
    nlp, seconds = spacy.load(model), Counter[str]()

    def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.process_time()
            found = function(*arguments)
            seconds[name] += time.process_time() - start  # type: ignore[assignment]
            return found

        return call

    texts = [article.text for article in read_articles(nlp.lang or "", "test")]
    for doc in nlp.pipe(texts[:_WARM_UP]):
        redact(doc)
    with ExitStack() as patches:
        for owner, name in (labelling, "find_chances"), (EntityPipe, "note_confidence"):
            patches.enter_context(patch.object(owner, name, timed("sure", getattr(owner, name))))
        docs = timed("all", list)(nlp.pipe(texts[_WARM_UP:]))
    plain = seconds["all"] - seconds["sure"]
    shares = {"confidence": seconds["sure"] / plain}
    for name, step, own in (
        ("full_names", describe_entities, docs[::2]),
        ("redact", redact, docs[1::2]),
    ):
        timed(name, list)(map(step, own))
        shares[name] = seconds[name] / (plain * sum(map(len, own)) / sum(map(len, docs)))
    return shares


def main(*models: str) -> None:
    print_record(shares={model: measure(model) for model in models})


if __name__ == "__main__":
    main(*sys.argv[1:])

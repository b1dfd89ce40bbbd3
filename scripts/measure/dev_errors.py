"""The kinds of error that a pipeline of `evaluate` makes on its task's dev set.

In the project that trained it: python -m scripts.measure.dev_errors PIPELINE...
"""

import sys
from collections import Counter
from pathlib import Path

from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.studies.results.items import Mistake
from spacy_mrl.studies.results.mistakes import list_errors
from spacy_mrl.studies.workflow.stages.score import (
    load_with_cache,
    predict_as_oracle,
    predict_on_gold_tokens,
)

from .printing import print_record


def name_kind(error: Mistake) -> str:
    chips = [*error.gold, *error.predicted]
    if error.kind == "features":
        names = {feature.partition("=")[0] for chip in chips for feature in chip[2:]}
        return f"features: {', '.join(sorted(names))}"
    if error.kind == "category":
        return f"{error.gold[0][1]} taken for {error.predicted[0][1]}"
    if error.kind == "wrong entity":
        return "entity: label" if len({text for text, _ in chips}) == 1 else "entity: bounds"
    return error.kind


def count_errors(model: str) -> dict[str, dict[str, int]]:
    """All of them, and those whose text the training set lacks. Entities are the oracle's, if
    the pipeline has one.
    """
    nlp = load_with_cache(model)
    train, dev = (read_docbin(Path(nlp.config["paths"][s]), nlp.vocab) for s in ("train", "dev"))
    trained_on = "".join(f" {token.text}" for doc in train for token in doc)
    kinds, unseen = Counter[str](), Counter[str]()
    for example in predict_as_oracle(nlp, dev) or predict_on_gold_tokens(nlp, dev):
        for error in list_errors(example.reference, example.predicted):
            kinds[kind := name_kind(error)] += 1
            span = example.reference.char_span(error.start, error.end, alignment_mode="expand")
            if span and f" {' '.join(token.text for token in span)} " not in trained_on:
                unseen[kind] += 1
    return {"all": dict(kinds.most_common()), "unseen": dict(unseen.most_common())}


if __name__ == "__main__":
    print_record(errors={model: count_errors(model) for model in sys.argv[1:]})

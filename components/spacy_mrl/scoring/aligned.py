"""The aligned metric: the CoNLL 2018 script, as `udtools` ships it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..doc.token_view import analyses
from ..errors import MrlError

_METRICS = ("Tokens", "Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas")


def score_aligned(examples: Sequence[Example]) -> dict[str, float | None]:
    from udtools import udeval

    def load(docs: Iterable[Doc]) -> Any:
        lines = (line + "\n" for doc in docs for line in _lines(doc))
        return udeval.load_conllu(io.StringIO("".join(lines)), "", {})

    try:
        gold = load(example.reference for example in examples)
        predicted = load(example.predicted for example in examples)
        scores = udeval.evaluate(gold, predicted) if gold.words else None
    except udeval.UDError as error:
        raise MrlError(f"Can't align the predictions with the gold text: {error}") from None
    return {f"aligned_{name.lower()}_f": scores and scores[name].f1 for name in _METRICS}


def _lines(doc: Doc) -> Iterator[str]:
    """A Doc as one sentence with a flat tree: the script refuses a missing or a broken tree."""
    number = 0
    for token, morphemes in analyses(doc):
        text = "".join(token.text.split())
        if len(morphemes) > 1:
            yield "\t".join([f"{number + 1}-{number + len(morphemes)}", text, *"________"])
        for m in morphemes:
            number += 1
            form = m.form if len(morphemes) > 1 else text
            values = (" ".join(v.split()) or "_" for v in (form, m.lemma, m.pos, m.tag, m.feats))
            yield "\t".join([str(number), *values, "0" if number == 1 else "1", "dep", "_", "_"])
    if number:
        yield ""

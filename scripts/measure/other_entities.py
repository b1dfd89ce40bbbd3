"""People, places and organisations in genres that the cards lack: Hebrew news and Serbian novels.

python -m scripts.measure.other_entities PIPELINE...
"""

import sys
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.studies.workflow.project import ASSETS
from spacy_mrl.studies.workflow.stages.score import load_with_cache

from .articles import read_articles
from .printing import print_record

_LABELS = ("PER", "LOC", "GPE", "ORG")
_NEMO = ASSETS / "nemo" / "token-single_gold_dev.bmes"

Entities = set[tuple[int, int, str]]


def pair_entities(nlp: Language) -> Iterator[tuple[Entities, Entities]]:
    """The gold ones and those found: in NEMO's gold tokens, or in the novels' raw text."""
    if nlp.lang == "he":
        gold = read_columns(_NEMO, nlp.vocab)
        docs = nlp.pipe(gold_token_example(doc, sentences=True).predicted for doc in gold)
        yield from zip(map(_list_entities, gold), map(_list_entities, docs), strict=True)
    for text, mentions in read_articles(nlp.lang or "", "novels"):
        yield {own[:3] for own in mentions if own.label in _LABELS}, _list_entities(nlp(text))


def score(pairs: Iterable[tuple[Entities, Entities]]) -> dict[str, float]:
    counts = ((len(gold), len(found), len(gold & found)) for gold, found in pairs)
    n_gold, n_found, n_right = map(sum, zip(*counts, strict=True))
    return {
        "mentions": n_gold,
        "precision": n_right / n_found,
        "recall": n_right / n_gold,
        "f1": 2 * n_right / (n_gold + n_found),
    }


def _list_entities(doc: Doc) -> Entities:
    return {(own.start_char, own.end_char, own.label_) for own in doc.ents if own.label_ in _LABELS}


def main(*models: str) -> None:
    print_record(scores={model: score(pair_entities(load_with_cache(model))) for model in models})


if __name__ == "__main__":
    main(*sys.argv[1:])

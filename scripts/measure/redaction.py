"""How much of people's and places' names `redact` hides, and how much else, a sentence at a time.

python -m scripts.measure.redaction PIPELINE...
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import regex
from spacy.tokens import Doc

from spacy_mrl.annotate.redaction.document import find_details
from spacy_mrl.annotate.redaction.kinds import DEFAULT_KINDS
from spacy_mrl.doc.exact_chars import get_exact_chars
from spacy_mrl.studies.workflow.stages.score import load_with_cache
from spacy_mrl.text.verbatim import is_address

from .corpora import read_genres
from .printing import print_record

_NAMES = ("PER", "LOC", "GPE")
_LETTER = regex.compile(r"[\p{L}\p{N}]")


def list_words(gold: Doc) -> Iterator[tuple[bool, set[int]]]:
    """Whether each is in a name, and its letters but for a name's prefixes. No address counts."""
    named = _list_letters(get_exact_chars(own) for own in gold.ents if own.label_ in _NAMES)
    for token in gold:
        letters = {token.idx + found.start() for found in _LETTER.finditer(token.text)}
        if letters and not is_address(token.text):
            yield bool(letters & named), letters & named or letters


def score(gold: Sequence[Doc], docs: Iterable[Doc]) -> dict[str, float]:
    """A name's word counts as hidden if all its letters are, and another if any is."""
    counts = Counter[str]()
    for reference, doc in zip(gold, docs, strict=True):
        details = find_details(doc, DEFAULT_KINDS)
        entities = (get_exact_chars(own) for own in doc.ents if own.label_ in _NAMES)
        hidden, found = _list_letters(own[:2] for own in details), _list_letters(entities)
        for is_name, letters in list_words(reference):
            if is_name:
                counts.update(names=1, hidden=int(letters <= hidden), found=int(letters <= found))
            else:
                counts.update(others=1, lost=int(not letters.isdisjoint(hidden)))
    return {
        "name_words": counts["names"],
        "hidden": counts["hidden"] / counts["names"],
        "in_entities": counts["found"] / counts["names"],
        "others_hidden": counts["lost"] / counts["others"],
    }


def _list_letters(places: Iterable[tuple[int, int]]) -> set[int]:
    return {i for start, end in places for i in range(start, end)}


def main(*models: str) -> None:
    scores = {}
    for model in models:
        nlp = load_with_cache(model)
        genres = read_genres(nlp.lang or "").items()
        scores[model] = {name: score(gold, nlp.pipe(d.text for d in gold)) for name, gold in genres}
    print_record(scores=scores)


if __name__ == "__main__":
    main(*sys.argv[1:])

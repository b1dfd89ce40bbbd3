"""Serbian base forms from a pipeline's tags and lemmas, against those from the gold ones.

python -m scripts.measure.base_forms PIPELINE TREEBANK.conllu ENTITIES.iob2
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Span

from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.conllu.reader import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.formats.yaml_files import read_yaml
from spacy_mrl.names.base_forms import get_base_form
from spacy_mrl.studies.workflow.stages.score import load_with_cache

from .printing import print_record

_CORRECTIONS = Path(__file__).parent / "data" / "base_forms.yml"


class Mention(NamedTuple):
    label: str
    text: str
    expected: str
    found: str


def list_mentions(model: str, treebank: str, entities: str) -> Iterator[Mention]:
    """Gold tokens and gold spans, so that only the base form is measured."""
    nlp, corrections = load_with_cache(model), read_yaml(_CORRECTIONS)
    gold = read_conllu(treebank, nlp.vocab)
    predicted = nlp.pipe(gold_token_example(doc, sentences=True).predicted for doc in gold)
    for tagged, *docs in zip(read_columns(entities, tag_column=3), gold, predicted, strict=True):
        if [token.text for token in tagged] != [token.text for token in docs[0]]:
            raise SystemExit(f"The two files differ in the sentence {tagged.text!r}.")
        for span in tagged.ents:
            expected, found = (
                get_base_form(Span(d, span.start, span.end, span.label_)) for d in docs
            )
            yield Mention(span.label_, span.text, corrections.get(expected, expected), found)


def main(*paths: str) -> None:
    counts: dict[str, Counter[str]] = {}
    for label, text, expected, found in list_mentions(*paths):
        own = counts.setdefault(label, Counter())
        own.update(mentions=1, right=int(found == expected), right_as_written=int(text == expected))
    print_record(scores=counts)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Time and memory for a long document, sentence and token, at one and ten times a length.

python -m scripts.measure.lengths PIPELINE corpus/he-ud/{train,dev}.spacy
"""

import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc

from spacy_mrl.doc.words import word_tokens
from spacy_mrl.formats.conllu.writer import to_conllu
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.studies.benchmark.measuring import in_fresh_process, peak_megabytes
from spacy_mrl.studies.results.records import Record

from .printing import print_record

LENGTHS = {"token": 1000, "sentence": 200, "document": 10_000}


class Cost(Record):
    kind: str
    characters: int
    tokens: int
    tokens_analysed: int
    sentences: int
    cpu_seconds: float
    megabytes_loaded: int
    megabytes_added: int


def measure(model: str, kind: str, content: str | list[str]) -> Cost:
    nlp = spacy.load(model)
    nlp("הנשיא חזר לבית משפחתו בירושלים.")
    before, start = peak_megabytes(), time.process_time()
    if isinstance(content, list):
        starts: Any = [i == 0 for i in range(len(content))]
        doc = nlp(Doc(nlp.vocab, words=content, sent_starts=starts))
    else:
        doc = nlp(content)
    to_conllu(doc)
    words = word_tokens(doc)
    return Cost(
        kind=kind,
        characters=len(doc.text),
        tokens=len(words),
        tokens_analysed=sum(bool(token._.morphemes) for token in words),
        sentences=len(list(doc.sents)),
        cpu_seconds=round(time.process_time() - start, 2),
        megabytes_loaded=round(before),
        megabytes_added=round(peak_megabytes() - before),
    )


def main(model: str, *corpora: str) -> None:
    vocab = spacy.blank("he").vocab
    tokens = [token for path in corpora for doc in read_docbin(Path(path), vocab) for token in doc]
    texts = [token.text_with_ws + " " * (token.i + 1 == len(token.doc)) for token in tokens]
    words = [token.text for token in tokens if re.fullmatch("[א-ת]+", token.text)]
    make: dict[str, Callable[[int], str | list[str]]] = {
        "token": lambda n: "".join(words)[:n],
        "sentence": lambda n: words[:n],
        "document": lambda n: "".join(texts[:n]),
    }
    inputs = ((kind, make[kind](n * times)) for kind, n in LENGTHS.items() for times in (1, 10))
    runs = [in_fresh_process(partial(measure, model, *given)) for given in inputs]
    print_record(threads=1, runs=runs)


if __name__ == "__main__":
    main(*sys.argv[1:])

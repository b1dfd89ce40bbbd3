"""Time and memory for a long document, sentence and token, at one and ten times a length.

python benchmarks/lengths.py PIPELINE corpus/he-ud/{train,dev}.spacy
"""

import json
import multiprocessing
import re
import resource
import sys
import time
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.tokens import Doc

from spacy_mrl import to_conllu
from spacy_mrl.doc.words import word_tokens
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.workflow.metrics import describe_machine

LENGTHS = {"token": 1000, "sentence": 200, "document": 10_000}


def measure(model: str, kind: str, content: str | list[str]) -> dict[str, Any]:
    """In a process of its own, so that the peak of memory is this input's."""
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
    return {
        "kind": kind,
        "characters": len(doc.text),
        "tokens": len(words),
        "tokens_analysed": sum(bool(token._.morphemes) for token in words),
        "sentences": len(list(doc.sents)),
        "cpu_seconds": round(time.process_time() - start, 2),
        "megabytes_loaded": before,
        "megabytes_added": peak_megabytes() - before,
    }


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main(model: str, *corpora: str) -> None:
    vocab = spacy.blank("he").vocab
    tokens = [token for path in corpora for doc in read_docbin(Path(path), vocab) for token in doc]
    texts = [token.text_with_ws + " " * (token.i + 1 == len(token.doc)) for token in tokens]
    words = [token.text for token in tokens if re.fullmatch("[א-ת]+", token.text)]
    make = {
        "token": lambda n: "".join(words)[:n],
        "sentence": lambda n: words[:n],
        "document": lambda n: "".join(texts[:n]),
    }
    jobs = [
        (model, kind, make[kind](n * times)) for kind, n in LENGTHS.items() for times in (1, 10)
    ]
    # A forked server's children don't inherit this process's peak.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        runs = pool.starmap(measure, jobs, chunksize=1)
    record = {"command": " ".join(["python", *sys.argv]), "threads": torch.get_num_threads()}
    print(json.dumps(record | {"runs": runs, **describe_machine()}, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])

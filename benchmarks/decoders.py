"""Time the decoders of trained pipelines on one corpus, in turn, without the encoder's share.

python benchmarks/decoders.py corpus/he-ud/test.spacy training/he-ud{,-seq2seq}-mbert/model-best
"""

import json
import sys
import time
from pathlib import Path

import spacy
import torch

from spacy_mrl.formats.docbin import gold_token_example, read_docbin
from spacy_mrl.workflow.metrics import describe_machine
from spacy_mrl.workflow.project_files import VECTOR_CACHE

ROUNDS = 2


def words_a_second(model: str, corpus: str) -> float:
    """Loaded anew, so that no word's candidates are known from an earlier round."""
    nlp = spacy.load(model, enable=["mrl_encoder", "mrl_morphemes"])
    docs = [gold_token_example(doc).predicted for doc in read_docbin(Path(corpus), nlp.vocab)]
    encoder, morphemes = nlp.get_pipe("mrl_encoder"), nlp.get_pipe("mrl_morphemes")
    encoder.use_cache(VECTOR_CACHE)
    encoder.fill_cache(chunk for doc in docs for chunk in morphemes.read_chunks(doc))
    start = time.perf_counter()
    n_words = sum(map(len, nlp.pipe(docs)))
    return n_words / (time.perf_counter() - start)


def main(corpus: str, *models: str) -> None:
    rounds = [{model: words_a_second(model, corpus) for model in models} for _ in range(ROUNDS)]
    record = {
        "command": " ".join(["python", *sys.argv]),
        "words_a_second": {model: round(max(r[model] for r in rounds)) for model in models},
        "threads": torch.get_num_threads(),
        **describe_machine(),
    }
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])

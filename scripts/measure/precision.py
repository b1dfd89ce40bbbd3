"""A pipeline's scores and speed with its encoder in float32 and in int8, from raw text.

python -m scripts.measure.precision PIPELINE CORPUS [N_SENTENCES]

The corpus is a DocBin, as the workflows write them, or a CoNLL-U file.
"""

import sys
import time
from pathlib import Path

import spacy

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.scoring.corpora import paragraphs, score_corpora

from .printing import print_record


def measure(model: str, corpus: Path, limit: int | None, precision: str) -> dict[str, float]:
    nlp = spacy.load(model, config={"components.mrl_encoder.precision": precision})
    gold = (read_docbin if corpus.suffix == ".spacy" else read_conllu)(corpus, nlp.vocab)[:limit]
    nlp("a")
    start = time.process_time()
    docs = list(nlp.pipe(paragraphs(gold)))
    speed = sum(map(len, docs)) / (time.process_time() - start)
    scores = score_corpora(gold, docs)
    found = {key: 100 * scores[key] for key in scores if key.endswith("_f") and scores[key]}
    return found | {"tokens_a_cpu_second": speed}


def main(model: str, corpus: str, limit: str | None = None) -> None:
    exact, quantized = (
        measure(model, Path(corpus), int(limit) if limit else None, precision)
        for precision in ("float32", "int8")
    )
    print_record(scores={key: {"float32": exact[key], "int8": quantized.get(key)} for key in exact})


if __name__ == "__main__":
    main(*sys.argv[1:])

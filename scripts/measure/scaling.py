"""Time and memory with more text and more processes.

python -m scripts.measure.scaling PIPELINE CORPUS.spacy [RAY_ADDRESS]
"""

import multiprocessing
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import spacy

from spacy_mrl.annotate.cluster import Cluster
from spacy_mrl.annotate.sharded_annotation import annotate_on_cluster
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.errors import stop
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.formats.documents import Document
from spacy_mrl.formats.kinds import InputFormat
from spacy_mrl.scoring.corpora import paragraphs
from spacy_mrl.studies.benchmark.figures import Figures
from spacy_mrl.studies.benchmark.measuring import in_fresh_process, peak_megabytes, timed

from .printing import print_record

_MAX_BATCH_DOCS = 16
_N_SHARDS = 16


def time_pipe(model: str, texts: Sequence[str], n_process: int, batch_size: int) -> Figures:
    # Workers start as in a user's program, not by the fork server that started this process.
    multiprocessing.set_start_method(None, force=True)
    nlp = spacy.load(model)
    nlp(texts[0][:100])
    docs = nlp.pipe(texts, batch_size=batch_size, n_process=n_process)
    n_tokens, seconds = timed(sum, map(len, docs))
    return Figures(seconds=seconds, tokens_a_second=n_tokens / seconds, peak_mb=peak_megabytes())


def time_ray(model: str, texts: Sequence[str], address: str, n_shards: int) -> Figures:
    """One shard takes one worker, and many take all. Starting them is left out."""

    def annotate(chosen: Sequence[str]) -> None:
        documents = [Document("", i, text, InputFormat.TEXT) for i, text in enumerate(chosen)]
        size = -(-sum(map(len, chosen)) // n_shards)
        with tempfile.TemporaryDirectory() as folder:
            annotate_on_cluster(
                Cluster(address),
                model,
                documents,
                Path(folder),
                stop,
                form="conllu",
                shard_size=size,
            )

    few = [text[:20] for text in texts[:n_shards]]
    annotate(few)  # a cluster's first job is slower
    return Figures(seconds=timed(annotate, texts)[1] - timed(annotate, few)[1])


def main(model: str, corpus: str, address: str = "") -> None:
    texts = paragraphs(read_docbin(Path(corpus), neutral_vocab()))
    runs = {"a tenth": (texts[::10], 1), "one process": (texts, 1), "two processes": (texts, 2)}
    # Two processes can't share a few large batches evenly.
    size = min(-(-len(texts) // _N_SHARDS), _MAX_BATCH_DOCS)
    found = {
        name: in_fresh_process(partial(time_pipe, model, *run, size)) for name, run in runs.items()
    }
    if address:
        found["one worker on Ray"] = time_ray(model, texts, address, 1)
        found["every worker on Ray"] = time_ray(model, texts, address, _N_SHARDS)
    print_record(systems={name: figures.as_json() for name, figures in found.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Our pipelines beside the stock `transformer` component, and beside UDPipe."""

import json
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import MrlError
from .measuring import Row, in_fresh_process, matrix_peak, measure, take_turns
from .texts import Sample, read_sample, score
from .udpipe import run_udpipe, train_udpipe

_ENCODER = "mrl_encoder"
_SMALL_ROUNDS = 3


def compare_with_transformer(model: Path, corpus: Path, limit: int | None, threads: int) -> Row:
    encoder = model / _ENCODER / "checkpoint"
    sample = in_fresh_process(partial(read_sample, corpus, limit))
    operations = in_fresh_process(partial(_count_operations, model, sample))
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "int8")
        in_fresh_process(partial(_export, model, exported), threads)
        on_torch = {f"components.{_ENCODER}.runtime": "torch"}
        jobs = {
            "stock transformer": partial(_run_stock, encoder, sample),
            "ours on torch": partial(_run_ours, model, sample, on_torch),
            "ours": partial(_run_ours, model, sample, {}),
            "ours in int8": partial(_run_ours, exported, sample, {}),
        }
        rows = take_turns(jobs, threads=threads)
    peak = in_fresh_process(matrix_peak, threads)
    reference = rows["ours on torch"]["analysis"]
    for row in rows.values():
        row["share_of_peak"] = operations / row["seconds"] / peak
        if "analysis" in row:
            row["same_as_torch"] = len(row["analysis"] & reference) / len(reference)
    return _describe(model, sample, rows) | {"threads": threads, "peak_gflops": peak / 1e9}


def compare_with_udpipe(model: Path, udpipe: Path, corpus: Path, limit: int | None) -> Row:
    if not udpipe.is_file():
        in_fresh_process(partial(train_udpipe, corpus, udpipe))
    sample = in_fresh_process(partial(read_sample, corpus, limit))
    jobs = {
        "UDPipe": partial(run_udpipe, udpipe, sample),
        "ours": partial(_run_ours, model, sample, {}),
    }
    return _describe(model, sample, take_turns(jobs, threads=1, rounds=_SMALL_ROUNDS))


def _describe(model: Path, sample: Sample, rows: dict[str, Row]) -> Row:
    for row in rows.values():
        row.pop("analysis", None)
        row["tokens_a_second"] = sample.n_tokens / row["seconds"]
    return {"model": model.as_posix(), "tokens": sample.n_tokens, "threads": 1, "systems": rows}


def _run_ours(model: Path, sample: Sample, config: dict[str, Any]) -> Row:
    import spacy

    from ..doc.morpheme import get_morphemes

    def load() -> Callable[[Sequence[str]], list[Any]]:
        nlp = spacy.load(model, config=config)
        return lambda texts: list(nlp.pipe(texts))

    spacy.blank("xx")  # load times leave out imports
    docs, row = measure(load, sample.paragraphs, sample.single_sentences)
    analysis = {json.dumps([i, t.idx, get_morphemes(t)]) for i, d in enumerate(docs) for t in d}
    size = sum(file.stat().st_size for file in model.rglob("*") if file.is_file())
    return row | score(sample, docs) | {"size_mb": size / 1e6, "analysis": analysis}


def _run_stock(encoder: Path, sample: Sample) -> Row:
    import spacy

    from ..encoder.loading import quiet

    def load() -> Callable[[Sequence[str]], int]:
        nlp = spacy.blank(spacy.util.load_config(encoder.parents[1] / "config.cfg")["nlp"]["lang"])
        nlp.add_pipe("transformer", config={"model": {"name": str(encoder)}})
        with quiet():
            nlp.initialize()
        return lambda texts: sum(map(len, nlp.pipe(texts)))

    spacy.blank("xx")
    return measure(load, sample.paragraphs, sample.single_sentences)[1]


def _export(model: Path, output: Path) -> None:
    from ..inference.export import export_pipeline

    if cause := export_pipeline(str(model), output, int8=True)[_ENCODER]:
        raise MrlError(f"Can't export {model}: {cause}.")


def _count_operations(model: Path, sample: Sample) -> int:
    """Those of the encoder's weight matrices, for each wordpiece once and with no padding."""
    from ..encoder.chunks import split_chunks
    from ..pipeline.loading import load_pipeline
    from ..text.normalisation import load_normaliser

    nlp = load_pipeline(str(model))
    if _ENCODER not in nlp.pipe_names:
        raise MrlError(f"Expected a pipeline with {_ENCODER}, but {model} has none.")
    encoder: Any = nlp.get_pipe(_ENCODER)
    checkpoint, normaliser = encoder.checkpoint, load_normaliser(encoder.normalisation)
    chunks = [p for text in sample.paragraphs for p in split_chunks(nlp.make_doc(text), normaliser)]
    n_wordpieces = sum(len(word) for words in checkpoint.split_words(chunks) for word in words)
    n_wordpieces += len(chunks) * sum(map(len, checkpoint.frame))
    weights = checkpoint.network.named_parameters()
    n_weights = sum(w.numel() for name, w in weights if w.ndim == 2 and ".layer." in f".{name}")
    return (
        2 * n_wordpieces * n_weights * encoder.n_layers_read // checkpoint.config.num_hidden_layers
    )

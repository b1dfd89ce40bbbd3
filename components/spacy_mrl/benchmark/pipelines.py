"""Our pipelines beside the stock `transformer` component, and beside UDPipe."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.tokens import Doc

from ..doc.building import neutral_vocab
from ..doc.token_morphemes import get_morphemes
from ..encoder.arithmetic import use_onednn
from ..encoder.chunks import split_chunks
from ..encoder.loading import quiet
from ..errors import MrlError
from ..formats.conllu.reader import read_conllu
from ..formats.conllu.writer import to_conllu
from ..formats.docbin import read_docbin
from ..inference.export import export_pipeline
from ..pipeline.loading import load_pipeline
from ..text.normalisation import load_normaliser
from .figures import Comparison, Figures
from .measuring import Sample, in_fresh_process, measure, take_turns, timed
from .texts import add_scores, read_sample
from .udpipe import run_udpipe, train_udpipe

_ENCODER = "mrl_encoder"
_SMALL_ROUNDS = 3
_MATRIX_SHAPE = (2048, 768, 3072)


def compare_with_transformer(
    model: Path, corpus: Path, limit: int | None, threads: int
) -> Comparison:
    sample = read_sample(corpus, limit)
    operations = in_fresh_process(partial(_count_operations, model, sample))
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "int8")
        in_fresh_process(partial(_export, model, exported), threads)
        jobs: dict[str, Any] = {
            "stock transformer": partial(_run_stock, model, sample),
            "ours on torch": partial(
                _run_ours, model, sample, {f"components.{_ENCODER}.runtime": "torch"}
            ),
            "ours": partial(_run_ours, model, sample, {}),
            "ours in int8": partial(_run_ours, exported, sample, {}),
        }
        analyses, systems = take_turns(jobs, threads=threads)
    peak, reference = in_fresh_process(_matrix_peak, threads), analyses["ours on torch"]
    for name, figures in systems.items():
        figures.share_of_peak = operations / figures.seconds / peak
        if isinstance(analyses[name], set):
            figures.same_as_torch = len(analyses[name] & reference) / len(reference)
    given: Any = {"model": model.as_posix(), "tokens": sample.n_tokens, "threads": threads}
    return Comparison(**given, peak_gflops=peak / 1e9, systems=systems)


def compare_with_udpipe(model: Path, udpipe: Path, corpus: Path, limit: int | None) -> Comparison:
    if not udpipe.is_file():
        print(f"Training UDPipe on {corpus}, into {udpipe}. This is done once.", file=sys.stderr)
        splits = (read_docbin(corpus / f"{s}.spacy", neutral_vocab()) for s in ("train", "dev"))
        train, dev = ("".join(map(to_conllu, docs)) for docs in splits)
        train_udpipe(train, dev, udpipe)
    sample = read_sample(corpus, limit)
    jobs: dict[str, Any] = {
        "UDPipe": partial(run_udpipe, udpipe, sample),
        "ours": partial(_run_ours, model, sample, {}),
    }
    outputs, systems = take_turns(jobs, threads=1, rounds=_SMALL_ROUNDS)
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "udpipe.conllu")).write_text(outputs["UDPipe"], "utf-8")
        add_scores(systems["UDPipe"], sample, read_conllu(path))
    return Comparison(model=model.as_posix(), tokens=sample.n_tokens, threads=1, systems=systems)


def _run_ours(model: Path, sample: Sample, config: dict[str, str]) -> tuple[set[str], Figures]:
    """With each token's analysis."""

    def load() -> Callable[[Sequence[str]], list[Doc]]:
        nlp = spacy.load(model, config=config)
        return lambda texts: list(nlp.pipe(texts))

    spacy.blank("xx")  # load times leave out imports
    docs, figures = measure(load, sample)
    add_scores(figures, sample, docs)
    figures.size_mb = sum(file.stat().st_size for file in model.rglob("*") if file.is_file()) / 1e6
    return {
        json.dumps([i, t.idx, get_morphemes(t)]) for i, d in enumerate(docs) for t in d
    }, figures


def _run_stock(model: Path, sample: Sample) -> tuple[int, Figures]:
    def load() -> Callable[[Sequence[str]], int]:
        nlp = spacy.blank(spacy.util.load_config(model / "config.cfg")["nlp"]["lang"])
        nlp.add_pipe(
            "transformer", config={"model": {"name": str(model / _ENCODER / "checkpoint")}}
        )
        with quiet():
            nlp.initialize()
        return lambda texts: sum(map(len, nlp.pipe(texts)))

    spacy.blank("xx")
    return measure(load, sample)


def _export(model: Path, output: Path) -> None:
    if cause := export_pipeline(str(model), output, int8=True)[_ENCODER]:
        raise MrlError(f"Can't export {model}: {cause}.")


def _matrix_peak() -> float:
    """The most float32 operations a second that either of torch's libraries reaches."""
    n_rows, n_inputs, n_outputs = _MATRIX_SHAPE
    layers = [torch.nn.Linear(n_inputs, n_outputs) for _ in range(2)]
    use_onednn(layers[1])
    rows = torch.rand(n_rows, n_inputs)
    with torch.no_grad():
        seconds = min(timed(layer, rows)[1] for layer in layers * 8)
    return 2 * n_rows * n_inputs * n_outputs / seconds


def _count_operations(model: Path, sample: Sample) -> int:
    """Those of the encoder's weight matrices, for each wordpiece once and with no padding."""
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

"""Our pipelines beside their peers."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import torch
from spacy.tokens import Doc

from ...doc.building import neutral_vocab
from ...doc.token_morphemes import get_morphemes
from ...doc.words import word_tokens
from ...errors import MrlError
from ...formats.conllu.reader import read_conllu
from ...formats.conllu.writer import to_conllu
from ...formats.docbin import read_docbin
from ...pipeline.loading import load_pipeline
from ...runtime.chunks import split_chunks
from ...runtime.encoder.hub import fetch, loading
from ...scoring.corpora import paragraphs, score_corpora
from ...text.normalisation import load_normaliser
from ...training.encoder.arithmetic import numpy_products, use_onednn
from ...training.export import export_pipeline
from .figures import Comparison, Figures, Inputs
from .measuring import Sample, in_fresh_process, measure, take_turns, timed
from .peers.stock_cnn import train_cnn
from .peers.stock_transformer import Settings, find_best_settings, run_transformer
from .peers.udpipe import run_udpipe, train_udpipe

_ENCODER = "mrl_encoder"
_ON_TORCH = {f"components.{_ENCODER}.runtime": "torch"}
_ROUNDS = 3
_N_SINGLE = 15
_ASIDES = ("its defaults", "ours on torch", "ours")
"""These are timed once."""
_MATRIX_SHAPE = (2048, 768, 3072)


class _Workload(NamedTuple):
    """Operations with the layers' weight matrices, for each wordpiece once and with no padding."""

    ours: int
    whole: int
    whole_encoder: str
    """Its folder, with every layer and nothing pruned."""


def compare_with_transformer(model: Path, inputs: Inputs) -> Comparison:
    sample, threads = read_sample(inputs.corpus, inputs.limit), inputs.threads
    workload = in_fresh_process(partial(_describe_workload, model, sample))
    peer = _read_lang(model), workload.whole_encoder
    best = in_fresh_process(partial(find_best_settings, *peer, sample), threads)
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "int8")
        in_fresh_process(partial(_export, model, exported, inputs.scripts), threads)
        jobs: dict[str, Any] = {
            "stock transformer": partial(run_transformer, *peer, best, sample),
            "its defaults": partial(run_transformer, *peer, Settings(), sample),
            "ours on torch": partial(_run_pipeline, model, sample, _ON_TORCH),
            "ours": partial(_run_pipeline, model, sample, {}),
            "ours in int8": partial(_run_pipeline, exported, sample, {}),
        }
        analyses, systems = take_turns(jobs, threads=threads, rounds=_ROUNDS, once=_ASIDES)
    peak, reference = in_fresh_process(_matrix_peak, threads), analyses["ours on torch"]
    for name, figures in systems.items():
        is_ours = isinstance(analyses[name], set)
        operations = workload.ours if is_ours else workload.whole
        figures.gflops = operations / figures.seconds / 1e9
        if is_ours:
            figures.same_as_torch = len(analyses[name] & reference) / len(reference)
    given: Any = {"model": model.as_posix(), "tokens": sample.n_tokens, "threads": threads}
    return Comparison(**given, peak_gflops=peak / 1e9, systems=systems)


def compare_with_small_peers(model: Path, inputs: Inputs) -> Comparison:
    corpus = inputs.corpus
    udpipe = inputs.udpipe or Path("training", f"{corpus.name}.udpipe")
    cnn = inputs.cnn or Path("training", f"{corpus.name}-cnn")
    if not udpipe.is_file():
        print(f"Training UDPipe on {corpus}, into {udpipe}. This is done once.", file=sys.stderr)
        splits = (read_docbin(corpus / f"{s}.spacy", neutral_vocab()) for s in ("train", "dev"))
        train, dev = ("".join(map(to_conllu, docs)) for docs in splits)
        train_udpipe(train, dev, udpipe)
    if not (cnn / "config.cfg").is_file():
        if any(cnn.glob("*")):
            raise MrlError(f"{cnn} has files that are not a pipeline's. Choose another folder.")
        print(f"Training spaCy's CNN on {corpus}, into {cnn}. This is done once.", file=sys.stderr)
        train_cnn(corpus, _read_lang(model), cnn)
    sample = read_sample(corpus, inputs.limit)
    jobs: dict[str, Any] = {
        "UDPipe": partial(run_udpipe, udpipe, sample),
        "spaCy's CNN": partial(_run_pipeline, cnn, sample, {}),
        "CNN on NumPy": partial(_run_on_numpy, cnn, sample),
        "ours": partial(_run_pipeline, model, sample, {}),
    }
    outputs, systems = take_turns(jobs, threads=1, rounds=_ROUNDS)
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "udpipe.conllu")).write_text(outputs["UDPipe"], "utf-8")
        _add_scores(systems["UDPipe"], sample, read_conllu(path))
    return Comparison(model=model.as_posix(), tokens=sample.n_tokens, threads=1, systems=systems)


def read_sample(corpus: Path, limit: int | None) -> Sample:
    gold = read_docbin(corpus / "test.spacy", neutral_vocab())[:limit]
    single = [doc.text for doc in read_docbin(corpus / "dev.spacy", neutral_vocab())[:_N_SINGLE]]
    n_tokens = sum(len(word_tokens(doc)) for doc in gold)
    return Sample(corpus / "test.spacy", len(gold), n_tokens, paragraphs(gold), single)


def _add_scores(figures: Figures, sample: Sample, docs: Sequence[Doc]) -> None:
    scores = score_corpora(read_docbin(sample.test_set, docs[0].vocab)[: sample.n_sentences], docs)
    for key in scores.keys() & Figures.model_fields:
        setattr(figures, key, scores[key])


def _run_pipeline(model: Path, sample: Sample, config: dict[str, str]) -> tuple[set[str], Figures]:
    """With each token's analysis."""

    def load() -> Callable[[Sequence[str]], list[Doc]]:
        nlp = spacy.load(model, config=config)
        return lambda texts: list(nlp.pipe(texts))

    spacy.blank("xx")  # load times leave out imports
    docs, figures = measure(load, sample)
    _add_scores(figures, sample, docs)
    figures.size_mb = sum(file.stat().st_size for file in model.rglob("*") if file.is_file()) / 1e6
    analyses = ([i, t.idx, get_morphemes(t)] for i, doc in enumerate(docs) for t in doc)
    return set(map(json.dumps, analyses)), figures


def _run_on_numpy(model: Path, sample: Sample) -> tuple[set[str], Figures]:
    with numpy_products():
        return _run_pipeline(model, sample, {})


def _read_lang(model: Path) -> str:
    return spacy.util.load_config(model / "config.cfg")["nlp"]["lang"]


def _export(model: Path, output: Path, scripts: Sequence[str]) -> None:
    if cause := export_pipeline(str(model), output, int8=True, scripts=scripts)[_ENCODER]:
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


def _describe_workload(model: Path, sample: Sample) -> _Workload:
    nlp = load_pipeline(str(model))
    if _ENCODER not in nlp.pipe_names:
        raise MrlError(f"Expected a pipeline with {_ENCODER}, but {model} has none.")
    encoder: Any = nlp.get_pipe(_ENCODER)
    checkpoint, normaliser = encoder.torch_checkpoint, load_normaliser(encoder.normalisation)
    chunks = [p for text in sample.paragraphs for p in split_chunks(nlp.make_doc(text), normaliser)]
    n_wordpieces = sum(len(word) for words in checkpoint.split_words(chunks) for word in words)
    n_wordpieces += len(chunks) * sum(map(len, checkpoint.wordpieces.frame))
    weights = checkpoint.network.named_parameters()
    matrices = [w for name, w in weights if w.ndim == 2 and ".layer." in f".{name}"]
    n_kept, n_layers = checkpoint.config.num_hidden_layers, checkpoint.whole_depth
    # Pruned weights are zeros, which the fast runtime skips.
    n_ours = sum(int(w.count_nonzero()) for w in matrices) * encoder.n_layers_read // n_kept
    n_whole = sum(w.numel() for w in matrices) * n_layers // n_kept
    saved = model / _ENCODER / "checkpoint"
    source = str(saved) if n_kept == n_layers and saved.is_dir() else encoder.model_name
    source = getattr(checkpoint.config, "pruned_from", None) or source
    with loading(source):  # the peer can't take NAME@REVISION
        return _Workload(2 * n_wordpieces * n_ours, 2 * n_wordpieces * n_whole, fetch(source))

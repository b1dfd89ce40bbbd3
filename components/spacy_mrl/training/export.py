"""Save a pipeline for prediction alone, with its transformers cut down for the fast runtime."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.util import load_meta

from ..errors import MrlError
from ..files import replacing_folder
from ..pipeline.checkpoint_pipe import CheckpointPipe
from ..pipeline.encoder import Encoder
from ..pipeline.loading import load_pipeline
from ..pipeline.network_pipe import NetworkPipe
from ..runtime.encoder.checkpoint import scratch_folder
from ..runtime.encoder.config import UnsupportedError
from ..runtime.encoder.embeddings import trim
from ..runtime.encoder.exported import WEIGHTS_FILE, ExportedCheckpoint, write_export
from ..runtime.encoder.quantization import quantize, quantize_embeddings
from ..runtime.encoder.stack import Stack
from .encoder.checkpoint import TorchCheckpoint
from .encoder.loading import quiet
from .encoder.scripts import Vocabulary, check_scripts

_PIPELINE_FILES = ("config.cfg", "meta.json", "tokenizer", "vocab", ".DS_Store")


def export_pipeline(
    source: str, output: Path, *, int8: bool, scripts: Sequence[str] = ()
) -> dict[str, str]:
    """For each component with a transformer, why it was left as it is, or "" if it was not."""
    _check_output(source, output)
    scripts = check_scripts(scripts)
    nlp = _load_without_strings(source) if scripts else load_pipeline(source)
    if not (causes := export_components(nlp, int8=int8, scripts=scripts)):
        raise MrlError(f"{source} has no spacy-mrl component with a transformer to export.")
    nlp.meta["exported"] = True
    with replacing_folder(output) as partial:
        nlp.to_disk(partial)
    return causes


def export_components(nlp: Language, *, int8: bool, scripts: Sequence[str] = ()) -> dict[str, str]:
    causes = {}
    for name, component in nlp.components:
        if int8 and isinstance(component, NetworkPipe):
            component.round_to_half()
        if not isinstance(component, CheckpointPipe):
            continue
        causes[name] = _export(component, int8=int8, scripts=scripts)
        if isinstance(component, Encoder):
            nlp.get_pipe_config(name)["tuned_layers"] = component.tuned_layers
    return causes


def export_checkpoint(
    checkpoint: TorchCheckpoint, n_layers: int, *, int8: bool, scripts: Sequence[str] = ()
) -> ExportedCheckpoint:
    """Keeps the lowest `n_layers`. Raises UnsupportedError if torch alone can run them."""
    stack, tokenizer = checkpoint.stack.cut(n_layers), checkpoint.tokenizer
    if int8:
        stack = quantize(stack, checkpoint.sample_wordpieces())
    if scripts:
        stack = _keep_scripts(stack, tokenizer, scripts, int8=int8)
    if int8:
        stack = quantize_embeddings(stack)
    with scratch_folder({}) as folder, quiet():
        tokenizer.save_pretrained(folder)
        checkpoint.config.save_pretrained(folder)
        if tokenizer.is_fast:  # without its indentation, the file is half the size
            tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        write_export(folder, stack, None)
        return ExportedCheckpoint(folder, checkpoint.head)


def _keep_scripts(stack: Stack, tokenizer: Any, scripts: Sequence[str], *, int8: bool) -> Stack:
    """And Latin. It may have half the wordpieces, so in int8 it gets 4 bits unless it is named."""
    vocabulary = Vocabulary(tokenizer)
    is_kept = vocabulary.mark_needed_for([*scripts, "Latin"])
    is_fine = vocabulary.mark_written_in(scripts) if int8 else is_kept
    fine, coarse = numpy.flatnonzero(is_fine), numpy.flatnonzero(is_kept & ~is_fine)
    return replace(stack, weights=trim(stack.weights, fine, coarse, tokenizer.unk_token_id or 0))


def _load_without_strings(source: str) -> Language:
    """They are the words of its training data, which only a table of word vectors needs."""
    nlp = load_pipeline(source, exclude=["strings"])
    return load_pipeline(source) if nlp.vocab.vectors.size else nlp


def _export(component: CheckpointPipe, *, int8: bool, scripts: Sequence[str]) -> str:
    if component.head == "masked-LM":
        return "a probe must measure the model itself"
    if isinstance(component.checkpoint, ExportedCheckpoint):
        raise MrlError(
            f"'{component.name}' is exported already. Give the pipeline that it came from."
        )
    if transformer := getattr(component, "transformer", None):
        return f"its weights are those of '{transformer}', so it runs on torch"
    component.predict([])  # the components know an encoder by the weights that it has now
    try:
        exported = export_checkpoint(
            component.torch_checkpoint, component.n_layers_read, int8=int8, scripts=scripts
        )
    except UnsupportedError as cause:
        return f"{cause}, so it runs on torch"
    exported.origin = component.cfg.get("weights")
    component.adopt_export(exported)
    return ""


def _check_output(source: str, output: Path) -> None:
    if Path(source).resolve().is_relative_to(output.resolve()):
        raise MrlError(f"{output} holds the pipeline itself. Choose another folder.")
    if not (names := {path.name for path in output.glob("*") if path.suffix != ".partial"}):
        return
    meta = load_meta(output / "meta.json") if {"meta.json", "config.cfg"} <= names else {}
    if names - {*_PIPELINE_FILES, *meta.get("components", ())} or not meta:
        raise MrlError(f"{output} has files that are not a pipeline's. Choose another folder.")
    if not meta.get("exported") and not any(output.glob(f"*/*/{WEIGHTS_FILE}")):
        raise MrlError(
            f"{output} holds a pipeline that is not an export. Choose another folder, or delete "
            "it first."
        )

"""UDPipe 1, the peer of the small pipeline."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ....errors import MrlError, UnavailableError
from ....extras import describe_install
from ....files import replacing
from ..figures import Figures
from ..measuring import Sample, measure

_OPTIONS = dict.fromkeys(["tokenizer", "tagger", "parser"], "")
"""Its defaults, for each of its three models."""


def train_udpipe(train: str, dev: str, output: Path) -> None:
    """On two texts in CoNLL-U."""
    udpipe = _import_udpipe()
    splits, error = map(_parse, (train, dev)), udpipe.ProcessingError()
    model = udpipe.Trainer.train("morphodita_parsito", *splits, *_OPTIONS.values(), error)
    if error.occurred():
        raise MrlError(f"UDPipe can't learn from this corpus: {error.message}")
    with replacing(output) as partial:
        partial.write_bytes(model)


def run_udpipe(path: Path, sample: Sample) -> tuple[str, Figures]:
    udpipe = _import_udpipe()

    def load() -> Callable[[Sequence[str]], str]:
        if not (model := udpipe.Model.load(str(path))):
            raise MrlError(f"{path} is not a UDPipe model. Remove it, and one will be trained.")
        steps = "tokenize", udpipe.Pipeline.DEFAULT, udpipe.Pipeline.DEFAULT, "conllu"
        return lambda texts: "".join(map(udpipe.Pipeline(model, *steps).process, texts))

    conllu, figures = measure(load, sample)
    figures.size_mb = path.stat().st_size / 1e6
    return conllu, figures


def _parse(conllu: str) -> Any:
    udpipe = _import_udpipe()
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(conllu)
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        raise MrlError(f"UDPipe can't read this corpus: {error.message}")
    return sentences


def _import_udpipe() -> Any:
    try:
        from ufal import udpipe  # noqa: PLC0415 (an extra)
    except ImportError:
        remedy = f"Install it: {describe_install('benchmark')}"
        raise UnavailableError("UDPipe is not installed.", remedy) from None
    return udpipe

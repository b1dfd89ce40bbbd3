"""UDPipe 1, the peer of the small pipeline."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..errors import MrlError, UnavailableError
from ..files import replacing
from .measuring import Row, measure
from .texts import Sample, score

# UDPipe's own networks, with fewer passes than its 100, 20 and 10. Those don't change its speed.
_OPTIONS = {"tokenizer": "epochs=20", "tagger": "iterations=8", "parser": "iterations=6"}


def train_udpipe(corpus: Path, output: Path) -> None:
    udpipe = _import_udpipe()
    print(f"Training UDPipe on {corpus}, into {output}. This is done once.", file=sys.stderr)
    splits = [_read_split(corpus / f"{split}.spacy") for split in ("train", "dev")]
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train("morphodita_parsito", *splits, *_OPTIONS.values(), error)
    if error.occurred():
        raise MrlError(f"UDPipe can't learn from {corpus}: {error.message}")
    with replacing(output) as partial:
        partial.write_bytes(model)


def run_udpipe(path: Path, sample: Sample) -> Row:
    udpipe = _import_udpipe()

    def load() -> Callable[[Sequence[str]], str]:
        if not (model := udpipe.Model.load(str(path))):
            raise MrlError(f"{path} is not a UDPipe model. Remove it, and one will be trained.")
        steps = "tokenize", udpipe.Pipeline.DEFAULT, udpipe.Pipeline.DEFAULT, "conllu"
        return lambda texts: "".join(map(udpipe.Pipeline(model, *steps).process, texts))

    conllu, row = measure(load, sample.paragraphs, sample.single_sentences)
    from ..formats.conllu.reader import read_conllu

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "udpipe.conllu").write_text(conllu, "utf-8")
        scores = score(sample, read_conllu(Path(scratch, "udpipe.conllu")))
    return row | scores | {"size_mb": path.stat().st_size / 1e6}


def _read_split(path: Path) -> Any:
    from ..doc.building import neutral_vocab
    from ..formats.conllu.writer import to_conllu
    from ..formats.docbin import read_docbin

    udpipe = _import_udpipe()
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText("".join(map(to_conllu, read_docbin(path, neutral_vocab()))))
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        raise MrlError(f"UDPipe can't read {path}: {error.message}")
    return sentences


def _import_udpipe() -> Any:
    try:
        from ufal import udpipe
    except ImportError:
        remedy = "Install the extra: pip install 'spacy-mrl[benchmark]'."
        raise UnavailableError("UDPipe is not installed.", remedy) from None
    return udpipe

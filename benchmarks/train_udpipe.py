"""Train UDPipe 1, the peer of the small pipeline, on a task's train and dev splits.

python benchmarks/train_udpipe.py corpus/he-ud training/he-ud.udpipe
"""

import sys
from pathlib import Path

from ufal import udpipe

from spacy_mrl import to_conllu
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.formats.docbin import read_docbin

# UDPipe's own networks, with fewer passes than its 100, 20 and 10. Those don't change its speed.
OPTIONS = {"tokenizer": "epochs=20", "tagger": "iterations=8", "parser": "iterations=6"}


def read_split(path: Path) -> udpipe.Sentences:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText("".join(map(to_conllu, read_docbin(path, neutral_vocab()))))
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        sys.exit(f"{path}: {error.message}")
    return sentences


if __name__ == "__main__":
    corpus, output = map(Path, sys.argv[1:])
    splits = [read_split(corpus / f"{split}.spacy") for split in ("train", "dev")]
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train("morphodita_parsito", *splits, *OPTIONS.values(), error)
    if error.occurred():
        sys.exit(error.message)
    output.write_bytes(model)

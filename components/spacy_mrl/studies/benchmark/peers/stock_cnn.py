"""spaCy's own CNN pipeline, a peer of the small one."""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch

from ....files import replacing_folder
from ....training.encoder.arithmetic import numpy_products

_COMPONENTS = ["tagger", "morphologizer", "trainable_lemmatizer", "parser", "ner"]
_DOC_SENTENCES = 10
"""Its parser learns where sentences end from Docs that have several."""
_USUAL_LEAST_COUNT = 30
_OVERRIDES: dict[str, int] = {}


def train_cnn(corpus: Path, lang: str, output: Path) -> None:
    """By `spacy init config --optimize efficiency`, on whole tokens, until dev stops improving."""
    vocab = spacy.blank(lang).vocab
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        paths = {f"paths.{split}": f"{scratch}/{split}.spacy" for split in ("dev", "train")}
        for path in map(Path, paths.values()):
            sentences = DocBin().from_disk(corpus / path.name).get_docs(vocab)
            docs = list(map(Doc.from_docs, minibatch(sentences, _DOC_SENTENCES)))
            DocBin(docs=docs).to_disk(path)
        # By default the parser drops rare relations, which in a small corpus is all of them.
        least_count = min(len(docs), _USUAL_LEAST_COUNT)
        overrides = {**paths, "components.parser.min_action_freq": least_count, **_OVERRIDES}
        has_entities = any(doc.ents for doc in docs)
        components = [name for name in _COMPONENTS if name != "ner" or has_entities]
        init_config(lang=lang, pipeline=components).to_disk(config := Path(scratch, "config.cfg"))
        with numpy_products():
            train(config, scratch, overrides=overrides)
        with replacing_folder(output) as partial:
            spacy.load(Path(scratch, "model-best")).to_disk(partial)

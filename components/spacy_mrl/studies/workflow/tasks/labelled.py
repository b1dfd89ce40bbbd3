"""A user's own entity labels, in any format that `convert` reads."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ....annotate.labelled import load_segmenter, read_labelled
from ....errors import MrlError, stop
from ....files import list_files
from ....text.normalisation import sentence_key
from ..planner import Planner
from ..project import SPLITS
from ..stages.convert import ConvertCorpus
from .trained import CorpusFiles, Files, TrainedTask

_SPLIT_NAMES = {**{s: s for s in SPLITS}, "val": "dev", "valid": "dev", "validation": "dev"}
_NOTES = re.compile("(?i)readme|licen[cs]e|copying")
_N_SHARES = 10


class LabelledEntityTask(TrainedTask):
    """A file is training data unless it is named for a split. A missing split takes a tenth."""

    kind = "labelled-entities"

    corpus: CorpusFiles = CorpusFiles()

    def list_files(self, folder: Path, fold: str) -> Files:
        files: Files = {split: [] for split in SPLITS}
        for path in map(Path, list_files([str(folder)], stop)):
            words = re.findall("[a-z]+", str(path.relative_to(folder)).lower())
            named = [_SPLIT_NAMES[word] for word in words if word in _SPLIT_NAMES]
            if not _NOTES.match(path.name):
                files[named[-1] if named else "train"].append(path)
        if not files["train"]:
            raise MrlError(f"{folder} has no file to train on.")
        return files

    def read(self, paths: list[Path]) -> list[Doc]:
        return self._read(load_segmenter(f"blank:{self.lang}"), paths)

    def draft_corpus(self, planner: Planner, fold: str) -> ConvertCorpus:
        corpus = super().draft_corpus(planner, fold)
        segmenter = next(iter(self.plan_segmenters(planner)), None)
        if segmenter:
            corpus.name, corpus.segmenter = f"{corpus.name}-by-{segmenter.name}", segmenter
        source = str(segmenter.model) if segmenter else f"blank:{self.lang}"
        corpus.read = partial(self._divide, source)
        return corpus

    def _read(self, nlp: Language, paths: Iterable[Path]) -> list[Doc]:
        encoding, docs = self.corpus.encoding, list[Doc]()
        for path in paths:
            found = read_labelled(path, nlp, encoding=encoding, resegment=bool(self.segmenter))
            docs += (doc for doc, _ in found)
        return docs

    def _divide(self, segmenter: str, folder: Path, fold: str) -> Iterator[list[Doc]]:
        nlp, files = load_segmenter(segmenter), self.list_files(folder, fold)
        docs = {split: self._read(nlp, paths) for split, paths in files.items()}
        # By the text, so that a repeated sentence is in one split, and stays there as files grow.
        missing = dict(enumerate(split for split in SPLITS if not files[split]))
        pool, docs["train"] = docs["train"], []
        for doc in pool:
            docs[missing.get(zlib.crc32(sentence_key(doc.text)) % _N_SHARES, "train")].append(doc)
        for split in SPLITS:
            if not any(doc.ents for doc in docs[split]):
                raise MrlError(f"The {split} split of {folder} has no entities. Label more text.")
            yield docs[split]

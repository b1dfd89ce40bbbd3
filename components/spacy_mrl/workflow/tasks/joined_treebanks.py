"""Morphemes and trees, from parts of several treebanks."""

import re
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from ...formats.conllu.reader import read_conllu, sentence_comment
from ...formats.yaml_files import Section
from ..planner import Planner
from ..project import ASSETS, SPLITS
from ..stages.convert import ConvertCorpus
from .trained import CorpusFiles, Files, TrainedTask


class _Part(Section):
    file: str
    """Under assets/."""
    leave_out: re.Pattern[str] | None = None
    """What the `sent_id` of a sentence that is not to be taken starts with."""
    start: int | None = None
    end: int | None = None
    """With `start`, a slice of the other sentences."""

    def read(self) -> list[Doc]:
        docs = read_conllu(ASSETS / self.file)
        if pattern := self.leave_out:
            docs = [d for d in docs if not pattern.match(sentence_comment(d, "sent_id") or "")]
        return docs[self.start : self.end]


class _Parts(CorpusFiles):
    train: list[_Part]
    dev: list[_Part]
    test: list[_Part]

    def list_parts(self, split: str) -> list[_Part]:
        return getattr(self, split)


class JoinedTreebanksTask(TrainedTask):
    kind = "joined-treebanks"

    corpus: _Parts

    def list_files(self, folder: Path, fold: str) -> Files:
        return {s: [ASSETS / part.file for part in self.corpus.list_parts(s)] for s in SPLITS}

    def read(self, paths: list[Path]) -> list[Doc]:
        return [doc for path in paths for doc in read_conllu(path)]

    def read_splits(self, files: Files) -> Iterable[list[Doc]]:
        for split in SPLITS:
            yield [doc for part in self.corpus.list_parts(split) for doc in part.read()]

    def draft_corpus(self, planner: Planner, fold: str) -> ConvertCorpus:
        corpus = super().draft_corpus(planner, fold)
        names = [part.file for split in SPLITS for part in self.corpus.list_parts(split)]
        assets = planner.fetch_assets(names, self.name, "corpus")
        corpus.other_sources = [asset for asset in assets if asset is not corpus.source]
        return corpus

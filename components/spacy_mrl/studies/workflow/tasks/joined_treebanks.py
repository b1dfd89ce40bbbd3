"""Morphemes and trees, from parts of several treebanks."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from ....formats.conllu.reader import read_conllu, sentence_comment
from ..excerpts import Excerpt
from ..planner import Planner
from ..project import SPLITS
from ..stages.convert import ConvertCorpus
from .trained import CorpusFiles, Files, TrainedTask


class _Parts(CorpusFiles):
    train: list[Excerpt]
    dev: list[Excerpt]
    test: list[Excerpt]

    def list_parts(self, split: str) -> list[Excerpt]:
        return getattr(self, split)


class JoinedTreebanksTask(TrainedTask):
    kind = "joined-treebanks"

    corpus: _Parts

    def list_files(self, folder: Path, fold: str) -> Files:
        return {s: [part.path for part in self.corpus.list_parts(s)] for s in SPLITS}

    def read(self, paths: list[Path]) -> list[Doc]:
        return [doc for path in paths for doc in read_conllu(path)]

    def read_splits(self, files: Files) -> Iterable[list[Doc]]:
        for split in SPLITS:
            yield [doc for part in self.corpus.list_parts(split) for doc in _read_excerpt(part)]

    def draft_corpus(self, planner: Planner, fold: str) -> ConvertCorpus:
        corpus = super().draft_corpus(planner, fold)
        names = [part.file for split in SPLITS for part in self.corpus.list_parts(split)]
        assets = planner.fetch_assets(names, self.name, "corpus")
        corpus.other_sources = [asset for asset in assets if asset is not corpus.source]
        return corpus


def _read_excerpt(part: Excerpt) -> list[Doc]:
    docs = read_conllu(part.path)
    return part.select(docs, (sentence_comment(doc, "sent_id") or "" for doc in docs))

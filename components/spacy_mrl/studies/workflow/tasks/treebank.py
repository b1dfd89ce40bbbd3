"""Morphemes and trees, from CoNLL-U."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example

from ....doc.building import neutral_vocab
from ....doc.token_morphemes import get_morphemes, list_morphemes, set_morphemes
from ....errors import MrlError
from ....formats.conllu.reader import read_conllu, sentence_comment
from ....lang.hebrew import treebank
from ....scoring.multiset import count_core_features, report
from ....training.corpora.sentences import make_doc, read_parsed_docbin
from ...results.records import Scores
from ..excerpts import Excerpt
from ..planner import Planner
from ..project import SPLITS
from ..stages.convert import ConvertCorpus
from .trained import CorpusFiles, Files, TrainedTask

_SUFFIXES = (".conllu", ".conllup", ".cupt")


class _TreebankFiles(CorpusFiles):
    """Without them, files are told by their names, as in Universal Dependencies."""

    train: str = ""
    dev: str = ""
    test: str = ""


class TreebankTask(TrainedTask):
    kind = "treebank"

    corpus: _TreebankFiles = _TreebankFiles()

    def list_files(self, folder: Path, fold: str) -> Files:
        if self.corpus.train or self.corpus.dev or self.corpus.test:
            return super().list_files(folder, fold)
        files: Files = {split: [] for split in SPLITS}
        for path in _list_treebank_files(folder):
            named = [word for word in re.findall("[a-z]+", path.stem.lower()) if word in SPLITS]
            if not named:
                raise MrlError(f"{path} is in no split: put train, dev or test in its name.")
            files[named[-1]].append(path)
        if missing := [split for split in SPLITS if not files[split]]:
            raise MrlError(f"{folder} has no {missing[0]} file, such as my-{missing[0]}.conllu.")
        return files

    def read(self, paths: list[Path]) -> list[Doc]:
        docs = [doc for path in paths for doc in read_conllu(path, encoding=self.corpus.encoding)]
        if docs and not any(m.pos for doc in docs for own in list_morphemes(doc) for m in own):
            raise MrlError(f"{paths[0]} has no POS tags: its fourth column is all _.")
        return docs


def _list_treebank_files(folder: Path) -> list[Path]:
    """A file that is there both as CoNLL-U and as CoNLL-U Plus is read once."""
    by_stem: dict[str, Path] = {}
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith("."):
            by_stem.setdefault(path.stem, path)
    return list(by_stem.values())


class _OneFile(CorpusFiles):
    file: str

    def list_names(self, split: str) -> list[str]:
        return [self.file]


class HebrewTreebankTask(TrainedTask):
    """The Hebrew treebank as one file, in which a comment gives each sentence's split."""

    kind = "hebrew-treebank"

    corpus: _OneFile

    def read(self, paths: list[Path]) -> list[Doc]:
        docs = read_conllu(paths[0], encoding=self.corpus.encoding)
        for doc in docs:
            if sentence_comment(doc, treebank.ID_COMMENT) in treebank.LEAKED_TEST_IDS:
                doc.set_ents([], default="missing")
                for token in doc:
                    set_morphemes(token, [m._replace(ent_tag="") for m in get_morphemes(token)])
        return docs

    def read_splits(self, files: Files) -> Iterable[list[Doc]]:
        found: dict[str | None, list[Doc]] = {split: [] for split in SPLITS}
        for number, doc in enumerate(self.read(files["train"]), 1):
            if (split := sentence_comment(doc, treebank.SPLIT_COMMENT)) not in found:
                raise MrlError(f"{files['train'][0]}: sentence {number} is in no split.")
            found[split].append(doc)
        return found.values()

    def score(self, examples: Sequence[Example]) -> Scores:
        extra = treebank.EXTRA_FEATURES.get(self.corpus.file, ())
        return super().score(examples) | report(count_core_features(examples, extra))


class _Parts(CorpusFiles):
    train: list[Excerpt]
    dev: list[Excerpt]
    test: list[Excerpt]


class JoinedTreebanksTask(TrainedTask):
    kind = "joined-treebanks"

    corpus: _Parts

    def list_files(self, folder: Path, fold: str) -> Files:
        return {s: [part.path for part in getattr(self.corpus, s)] for s in SPLITS}

    def read(self, paths: list[Path]) -> list[Doc]:
        return [doc for path in paths for doc in read_conllu(path)]

    def read_splits(self, files: Files) -> Iterable[list[Doc]]:
        for split in SPLITS:
            yield [doc for part in getattr(self.corpus, split) for doc in _read_excerpt(part)]

    def draft_corpus(self, planner: Planner, fold: str) -> ConvertCorpus:
        corpus = super().draft_corpus(planner, fold)
        names = [part.file for split in SPLITS for part in getattr(self.corpus, split)]
        assets = planner.fetch_assets(names, self.name, "corpus")
        corpus.other_sources = [asset for asset in assets if asset is not corpus.source]
        return corpus


def _read_excerpt(part: Excerpt) -> list[Doc]:
    if part.path.suffix == ".spacy":
        vocab = neutral_vocab()
        docs = [make_doc(vocab, sentence) for sentence in read_parsed_docbin(part.path)]
    else:
        docs = read_conllu(part.path)
    return part.select(docs, (sentence_comment(doc, "sent_id") or "" for doc in docs))

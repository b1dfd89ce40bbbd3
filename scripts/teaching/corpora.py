"""Labelled sentences to teach the ready pipelines with, from a project's assets."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc

from scripts.ready_pipelines.corpora import read_parts
from scripts.ready_pipelines.recipe import Recipe, Sentences
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.doc.labelling import Label
from spacy_mrl.formats.columns.reader import parse_columns, read_columns
from spacy_mrl.formats.columns.segments import read_segment_columns
from spacy_mrl.formats.lines import read_lines
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import ASSETS, RECIPES, SPLITS
from spacy_mrl.training.corpora.sentences import make_doc
from spacy_mrl.training.distillation import take_unseen


class Sentence(NamedTuple):
    text: str
    labels: list[Label]


@dataclass(frozen=True)
class Corpus:
    train: list[Sentence]
    dev: list[Sentence]
    test: list[Sentence]

    @property
    def labels(self) -> set[str]:
        return {mention.label for sentence in self.train for mention in sentence.labels}


def list_mentions(doc: Doc) -> list[Label]:
    """The outermost, at their exact letters."""
    return [Label._make([*span._.exact_chars, span.label_]) for span in doc.ents]


def read_own(lang: str) -> Corpus:
    """The first corpus that the language's pipelines learnt from, and their dev and test sets."""
    recipe = _read_recipe(lang)
    return _collect(_read(parts, lang) for parts in (recipe.train[:1], recipe.dev, recipe.test))


def read_nemo() -> Corpus:
    names = "nemo/token-multi_gold_{}.bmes", "nemo/nested/morph_gold_{}.bmes"
    files = ([ASSETS / name.format(split) for name in names] for split in SPLITS)
    return _collect(read_segment_columns(*paths, n_layers=4) for paths in files)


def read_bmc() -> Corpus:
    splits = (read_columns(ASSETS / f"bmc/bmc_split.{split}.1.bmes") for split in SPLITS)
    return _collect(splits, only=("MONEY", "PERCENT"))


def read_croatian() -> Corpus:
    """Universal NER's training file, without its translations of the Serbian treebank."""
    name = "uner-croatian/hr_set-ud-train.iob2"
    part = Sentences(file=name, format="columns", tag_column=3, leave_out=re.compile("set.hr"))
    return _collect(_divide(_read([part], "sr")))


def read_legal() -> Corpus:
    """Without the comments, some of whose texts are not those of the tokens."""
    path = ASSETS / "comtext-sr/comtext.sr.legal.ekavica.conllu"
    rows = (line for line in read_lines(path) if not line.text.startswith("# "))
    docs = parse_columns(path, rows, neutral_vocab(), tag_column=5)
    return _collect(_divide(take_unseen(docs, set())), only=("DATE", "LAW", "MONEY"))


KNOWN_LABELS: dict[str, Callable[[], Corpus]] = {"he": read_nemo, "sr": read_croatian}
NEW_LABELS: dict[str, Callable[[], Corpus]] = {"he": read_bmc, "sr": read_legal}


def _read_recipe(lang: str) -> Recipe:
    return read_sections(RECIPES, Recipe)[lang]


def _read(parts: list[Sentences], lang: str) -> list[Doc]:
    vocab = neutral_vocab()
    return [make_doc(vocab, sentence) for sentence in read_parts(parts, lang)]


def _divide(docs: list[Doc]) -> list[list[Doc]]:
    """In the order of the file, so that a document is in one split."""
    half, three_quarters = len(docs) // 2, 3 * len(docs) // 4
    return [docs[:half], docs[half:three_quarters], docs[three_quarters:]]


def _collect(splits: Iterable[list[Doc]], only: Collection[str] = ()) -> Corpus:
    def take(doc: Doc) -> Sentence:
        return Sentence(doc.text, [m for m in list_mentions(doc) if not only or m.label in only])

    return Corpus(*(list(map(take, docs)) for docs in splits))

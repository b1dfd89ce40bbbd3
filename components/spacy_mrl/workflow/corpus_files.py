"""Read a task's splits from the files that configs/tasks.yml names."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..errors import MrlError
from ..formats.categories import read_categories
from ..formats.columns.reader import read_columns
from ..formats.columns.segments import read_segment_columns
from ..formats.conllu.reader import read_conllu, sentence_comment
from ..lang.hebrew import treebank

Corpus = dict[str, Any]
_Splits = Iterator[tuple[Path, list[Doc]]]
"""Each split, with the file to name if it is empty."""


def read_splits(folder: Path, corpus: Corpus, splits: Sequence[str]) -> list[list[Doc]]:
    found = list(_READERS[corpus["format"]](folder, corpus, splits))
    for split, (path, docs) in zip(splits, found, strict=True):
        if not docs:
            raise MrlError(f"The {split} split, in {path}, is empty.")
    return [docs for _, docs in found]


def _read_hebrew_treebank(folder: Path, corpus: Corpus, splits: Sequence[str]) -> _Splits:
    path = folder / corpus["file"]
    found: dict[str | None, list[Doc]] = {split: [] for split in splits}
    for number, doc in enumerate(read_conllu(path), 1):
        split = sentence_comment(doc, treebank.SPLIT_COMMENT)
        if split not in found:
            raise MrlError(f"{path}: sentence {number} is in no split.")
        if sentence_comment(doc, treebank.ID_COMMENT) in treebank.LEAKED_TEST_IDS:
            _forget_entities(doc)
        found[split].append(doc)
    return ((path, docs) for docs in found.values())


def _forget_entities(doc: Doc) -> None:
    doc.set_ents([], default="missing")
    for token in doc:
        token._.morphemes = [morpheme._replace(ent_tag="") for morpheme in token._.morphemes]


def _read_columns(folder: Path, corpus: Corpus, splits: Sequence[str]) -> _Splits:
    for split in splits:
        path = folder / corpus[split].replace("{fold}", corpus.get("fold", ""))
        yield (
            path,
            read_columns(
                path, tag_column=corpus.get("tag_column"), encoding=corpus.get("encoding")
            ),
        )


def _read_segment_columns(folder: Path, corpus: Corpus, splits: Sequence[str]) -> _Splits:
    for split in splits:
        paths = [folder / corpus[key].replace("{split}", split) for key in ("tokens", "segments")]
        yield paths[0], read_segment_columns(*paths, n_layers=corpus["layers"])


def _read_categories(folder: Path, corpus: Corpus, splits: Sequence[str]) -> _Splits:
    labels = {str(value): name for value, name in corpus["labels"].items()}
    columns = {key: corpus[key] for key in ("text_column", "label_column")}
    for path in (folder / corpus[split] for split in splits):
        yield path, read_categories(path, labels=labels, encoding=corpus.get("encoding"), **columns)


def _read_conllu_folder(folder: Path, corpus: Corpus, splits: Sequence[str]) -> _Splits:
    """Files are named as in Universal Dependencies, where a split can be in several parts."""
    files: dict[str, list[Path]] = {split: [] for split in splits}
    for path in sorted(folder.glob("*.conllu")):
        named = [word for word in re.findall("[a-z]+", path.stem.lower()) if word in splits]
        if not named:
            raise MrlError(f"{path} is in no split: put train, dev or test in its name.")
        files[named[-1]].append(path)
    if missing := [split for split in splits if not files[split]]:
        raise MrlError(f"{folder} has no {missing[0]} file, such as my-{missing[0]}.conllu.")
    for paths in files.values():
        docs = [doc for path in paths for doc in read_conllu(path)]
        if docs and not any(m.pos for doc in docs for token in doc for m in token._.morphemes):
            raise MrlError(f"{paths[0]} has no POS tags: its fourth column is all _.")
        yield paths[0], docs


_READERS = {
    "conllu-folder": _read_conllu_folder,
    "hebrew-treebank": _read_hebrew_treebank,
    "columns": _read_columns,
    "segment-columns": _read_segment_columns,
    "categories": _read_categories,
}

"""Annotate on a cluster: this process cuts the input into shards, and the workers analyse them."""

import json
import re
import shutil
from collections.abc import Callable, Iterable
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import Any

import spacy

from ..about import __version__
from ..errors import MrlError, Report
from ..files import json_sha256, replacing, shared_name, signature, write_text
from ..formats.doc_writers import DocWriter, continues, renumber_sentences
from ..formats.documents import Document
from ..formats.kinds import InputFormat
from ..formats.lines import Line
from ..pipeline.loading import check_pipeline, load_pipeline
from .annotation import cut_batches, write_annotated
from .cluster import Cluster, Writer

_SHARD_NAME = re.compile(r"\d{6,}-[0-9a-f]{12}\.\w+")
_INPUTS, _OUTCOMES, _EARLIER = ".inputs", ".outcomes", ".earlier"


def annotate_on_cluster(
    cluster: Cluster,
    model: str,
    documents: Iterable[Document],
    folder: Path,
    report: Report,
    form: str,
    shard_size: int,
    has_failed: Callable[[], int] = lambda: False,
) -> int:
    """Returns how many documents were written. A shard's name has a hash of its inputs.

    The shards of earlier runs are deleted or, if this one `has_failed` on anything, set aside.
    """
    check_pipeline(model)
    files = Path(model).resolve() if Path(model).is_dir() else spacy.util.get_package_path(model)
    settings = [__version__, signature(files)]
    sources, n_before, last_id = {}, 0, None
    for number, group in enumerate(cut_batches(documents, shard_size)):
        content = [n_before, last_id, list(map(astuple, group))]
        key = json_sha256([settings, json.dumps(content)])
        shard = folder / f"{number:06}-{key[:12]}.{form}"
        sources[shard] = folder / _INPUTS / shard.name
        if not _outcome_path(shard).is_file():
            shard.unlink(missing_ok=True)
        if not shard.is_file():
            _write(sources[shard], content)
        for document in group:
            n_before += not continues(document.origin, last_id)
            last_id = document.origin.get("id")
    cluster.write_shards(sources, partial(_load_writer, shared_name(model), form))
    n_docs, n_numbered = 0, 0
    for shard in sources:
        n_written, errors, (n_continued, *n_later) = json.loads(_outcome_path(shard).read_bytes())
        if n_numbered and n_continued:
            _number_on(shard, form, n_continued, n_numbered + 1)
        n_numbered = n_later[-1] if n_later else n_numbered + n_continued
        n_docs += n_written
        for error in errors:
            report(MrlError(error))
    shutil.rmtree(folder / _INPUTS, ignore_errors=True)
    if n_docs:
        for old in folder.iterdir():
            if _SHARD_NAME.fullmatch(old.name) and old not in sources:
                if has_failed():
                    (folder / _EARLIER).mkdir(exist_ok=True)
                    old.replace(folder / _EARLIER / old.name)
                old.unlink(missing_ok=True)
                _outcome_path(old).unlink(missing_ok=True)
    return n_docs


def _number_on(shard: Path, form: str, n_sentences: int, first: int) -> None:
    """A worker can't know how many sentences the earlier shards of a long document have."""
    text = shard.read_bytes().decode()
    if (renumbered := renumber_sentences(text, form, n_sentences, first)) != text:
        write_text(shard, renumbered)


def _load_writer(model: str, form: str) -> Writer:
    nlp = load_pipeline(model)

    def write(source: Path, shard: Path) -> None:
        n_before, last_id, documents = json.loads(source.read_bytes())
        errors: list[MrlError] = []
        with replacing(shard) as scratch, scratch.open("wb") as file:
            writer = DocWriter(file, form, n_before, last_id)
            for _ in write_annotated(nlp, map(_unpack, documents), writer, errors.append):
                pass
            writer.finish()
            _write(
                _outcome_path(shard), [writer.n_docs, list(map(str, errors)), writer.n_sentences]
            )

    return write


def _outcome_path(shard: Path) -> Path:
    """Kept, so that a later run reports the shard's bad documents too."""
    return shard.parent / _OUTCOMES / shard.name


def _write(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value))


def _unpack(packed: list[Any]) -> Document:
    path, line, text, form, origin, rows = packed
    return Document(path, line, text, InputFormat(form), origin, tuple(map(Line._make, rows)))

"""Fetch Wikipedia's paragraphs, which their repository has as thousands of small files."""

import json
import os
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy_mrl.errors import UnavailableError
from spacy_mrl.files import file_sha256
from spacy_mrl.formats.json_lines import read_json_lines, write_json_lines
from spacy_mrl.studies.results.records import Source
from spacy_mrl.studies.workflow.stages.assets import MIRROR_VARIABLE, FetchAsset, download

NAME = "he-wiki-paragraphs"
_FOLDER = "src/json_resources"
_SCORED_ARTICLES = (
    "שושנה דמארי",
    "דון הנדלמן",
    "המהפכה החוקתית",
    "יוסף חיים ברנר",
    "מנדלי מוכר ספרים",
)
"""IAHLT's dev and test sets have them."""


@dataclass(eq=False)
class FetchParagraphs(FetchAsset):
    """The bytes of a repository's archive may change, so it is the sorted text that is verified."""

    def work(self) -> Source:
        ((name, sha256),) = self.asset.files.items()
        if not (path := self.folder / name).is_file() or file_sha256(path) != sha256:
            write_json_lines(path, ({"text": text} for text in sorted(set(self._read()))))
            if file_sha256(path) != sha256:
                path.unlink()
                raise UnavailableError(
                    f"The paragraphs of {self.asset.url} have the wrong SHA-256.",
                    f"Name a folder that holds {NAME}/paragraphs.jsonl in {MIRROR_VARIABLE}.",
                )
        return super().work()

    def _read(self) -> Iterator[str]:
        mirror = os.environ.get(MIRROR_VARIABLE)
        if mirror and (copy := Path(mirror).expanduser() / NAME / "paragraphs.jsonl").is_file():
            yield from (record["text"] for record in read_json_lines(copy, ["text"]))
            return
        with tempfile.TemporaryDirectory() as scratch:
            download(self.asset.url, archive := Path(scratch, "archive.tar.gz"))
            with tarfile.open(archive) as tar:
                for member in tar:
                    is_wanted = f"/{_FOLDER}/" in member.name and member.name.endswith(".json")
                    file = tar.extractfile(member) if is_wanted else None
                    for article in json.load(file)["data"] if file else ():
                        if article["title"] not in _SCORED_ARTICLES:
                            yield from (own["context"] for own in article["paragraphs"])

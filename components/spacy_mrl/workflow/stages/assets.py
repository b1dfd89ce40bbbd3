"""Fetch the corpora of the manifest, and verify every byte."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import requests
from wasabi import msg

from ...errors import UnavailableError
from ...files import file_sha256, replacing
from ...results.records import Source
from ..project import ASSETS, Asset
from ..steps import Step
from ..variables import Stage

MIRROR_VARIABLE = "SPACY_MRL_ASSETS"
_TIMEOUT_SECONDS = 30


@dataclass(eq=False)
class FetchAsset(Step[Source]):
    earliest_stage = Stage.ASSETS

    asset_name: str
    asset: Asset

    @property
    def folder(self) -> Path:
        return ASSETS / self.asset_name

    @property
    def outputs(self) -> list[Path]:
        names = [*self.asset.files, *(Path(member).name for member in self.asset.extract)]
        return [self.folder / name for name in names]

    def work(self) -> Source:
        fetch_asset(self.asset, self.folder)
        described = self.asset.model_dump(include={"credit", "licence", "files"})
        return Source(name=self.asset_name, **described)


@dataclass(eq=False)
class LocalFiles(Step[Source]):
    """A user's own corpus: there is nothing to fetch, but a change to it must be noticed."""

    earliest_stage = Stage.ASSETS

    files: list[Path]
    folder: Path = field(compare=False)

    def work(self) -> Source:
        return Source(
            name=self.name,
            credit=f"The corpus {self.folder.resolve().name}",
            licence="That of the corpus",
            files={path.name: file_sha256(path) for path in self.files},
        )


def fetch_asset(entry: Asset, folder: Path) -> None:
    """Make `folder` hold the entry's files. One that is there and sound is left alone."""
    for name, sha256 in entry.files.items():
        path = folder / name
        if path.is_file() and file_sha256(path) == sha256:
            continue
        if path.exists():
            msg.warn(f"{path} is corrupt, and will be replaced.")
        _fetch_file(entry, folder, name, sha256)
    for member in entry.extract:
        (archive,) = entry.files
        with tarfile.open(folder / archive) as tar, replacing(folder / Path(member).name) as out:
            content = tar.extractfile(member)
            out.write_bytes(content.read() if content else b"")


def _fetch_file(entry: Asset, folder: Path, name: str, sha256: str) -> None:
    path = folder / name
    failures = []
    with replacing(path) as scratch:
        for source, fetch in _sources(entry, folder.name, name, sha256):
            try:
                fetch(scratch)
            except _SourceError as error:
                failures.append(f"{source}: {error}")
            else:
                if file_sha256(scratch) == sha256:
                    return
                failures.append(f"{source}: the file has the wrong SHA-256")
            msg.warn(f"Can't get {path.name} from {failures[-1]}.")
        raise UnavailableError(
            f"Can't get {path.name} from {'; or from '.join(failures)}.",
            f"Run again when it can be reached, or put the file in {path.parent}/, or name a "
            f"folder that holds {folder.name}/{name} in {MIRROR_VARIABLE}.",
        )


class _SourceError(Exception):
    """This source has no such file to give. A fault on our side, like a full disk, is not one."""


def _sources(
    entry: Asset, asset: str, name: str, sha256: str
) -> Iterator[tuple[str, Callable[[Path], object]]]:
    if mirror := os.environ.get(MIRROR_VARIABLE):
        copy = Path(mirror).expanduser() / asset / name
        if copy.is_file():
            yield str(copy), partial(shutil.copyfile, copy)
        elif not Path(mirror).expanduser().is_dir():
            msg.warn(f"{MIRROR_VARIABLE} names {mirror}, which is not a folder.")
    if entry.pip:
        yield f"pip ({entry.pip})", partial(_pip_download, entry.pip, sha256)
    else:
        url = f"{entry.url}/{name}"
        yield url, partial(_download, url)


def _download(url: str, target: Path) -> None:
    try:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if not response.ok:
                raise _SourceError(f"HTTP {response.status_code}")
            with target.open("wb") as file:
                file.writelines(response.iter_content(2**16))
    except requests.RequestException as error:
        raise _SourceError(f"the connection failed ({type(error).__name__})") from error


def _pip_download(requirement: str, sha256: str, target: Path) -> None:
    """Fetch a source archive through the user's own pip settings, without installing it."""
    with tempfile.TemporaryDirectory() as scratch:
        requirements, folder = Path(scratch, "requirements.txt"), Path(scratch, "download")
        requirements.write_text(f"{requirement} --hash=sha256:{sha256}\n")
        options = ["--no-deps", "--no-binary", requirement.partition("==")[0], "--require-hashes"]
        pip = [sys.executable, "-m", "pip", "download", *options, "-r", requirements, "-d", folder]
        result = subprocess.run(list(map(str, pip)), capture_output=True, text=True, check=False)
        if result.returncode:
            lines = result.stderr.strip().splitlines() or ["pip failed"]
            errors = [line for line in lines if line.startswith("ERROR")] or lines
            raise _SourceError(errors[-1].removeprefix("ERROR: ").rstrip("."))
        shutil.copyfile(next(folder.iterdir()), target)

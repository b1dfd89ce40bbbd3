"""Fetch the corpora of the manifest, and verify every byte."""

import html
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from wasabi import msg

from ....errors import UnavailableError
from ....files import file_sha256, replacing
from ...results.records import Source
from ..project import ASSETS, Asset
from ..steps import Step
from ..variables import Stage

MIRROR_VARIABLE = "SPACY_MRL_ASSETS"
RETRY = Retry(
    3, backoff_factor=0.5, status_forcelist=[429, 500, 502, 503, 504], raise_on_status=False
)
_TIMEOUT_SECONDS = 30
_DEFAULT_INDEX = "https://pypi.org/simple"
_LINK = re.compile(r"""href=["']([^"']+)""")
_PIP_SETTING = re.compile(r"\.((?:extra-)?index-url)='(.*)'")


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
        with replacing(folder / Path(member).name) as out:
            out.write_bytes(_read_member(folder / archive, member))


def download(url: str, target: Path) -> None:
    """For a file whose content is verified later."""
    try:
        _download(url, target)
    except _SourceError as error:
        raise UnavailableError(
            f"Can't get {url}: {error}.", "Run again when it can be reached."
        ) from None


def _read_member(archive: Path, member: str) -> bytes:
    if archive.suffix == ".whl":
        return zipfile.Path(archive, member).read_bytes()
    with tarfile.open(archive) as tar:
        content = tar.extractfile(member)
        return content.read() if content else b""


def _fetch_file(entry: Asset, folder: Path, name: str, sha256: str) -> None:
    path = folder / name
    failures = []
    with replacing(path) as scratch:
        for source, fetch in _sources(entry, folder.name, name):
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


def _sources(entry: Asset, asset: str, name: str) -> Iterator[tuple[str, Callable[[Path], object]]]:
    if mirror := os.environ.get(MIRROR_VARIABLE):
        copy = Path(mirror).expanduser() / asset / name
        if copy.is_file():
            yield str(copy), partial(shutil.copyfile, copy)
        elif not Path(mirror).expanduser().is_dir():
            msg.warn(f"{MIRROR_VARIABLE} names {mirror}, which is not a folder.")
    if entry.pip:
        for index in _package_indexes():
            place = f"{urlsplit(index).hostname} ({entry.pip})"  # the address may hold a password
            yield place, partial(_download_from_index, index, entry.pip, name)
    else:
        url = "/".join(filter(None, [entry.url, entry.folders.get(name), name]))
        yield url, partial(_download, url)


def _download(url: str, target: Path) -> None:
    with _requesting(url) as response, target.open("wb") as file:
        file.writelines(response.iter_content(2**16))


def _download_from_index(index: str, requirement: str, name: str, target: Path) -> None:
    """By the index's own link. `pip download` would run the archive's setup.py."""
    with _requesting(f"{index.rstrip('/')}/{requirement.partition('==')[0]}/") as page:
        links = [urljoin(page.url, html.unescape(link)) for link in _LINK.findall(page.text)]
    if not (url := next((u for u in links if urlsplit(u).path.endswith(f"/{name}")), None)):
        raise _SourceError(f"it has no {name}")
    _download(url, target)


def _package_indexes() -> list[str]:
    """Those that the user's pip is set to use."""
    command = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    settings = dict(_PIP_SETTING.findall(listed))
    main, extra = (
        os.environ.get(f"PIP_{key.upper().replace('-', '_')}") or settings.get(key, default)
        for key, default in [("index-url", _DEFAULT_INDEX), ("extra-index-url", "")]
    )
    return [url for url in (main, *extra.replace("\\n", " ").split()) if url.startswith("http")]


@contextmanager
def _requesting(url: str) -> Iterator[requests.Response]:
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=RETRY))
            with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if not response.ok:
                    raise _SourceError(f"HTTP {response.status_code}")
                yield response
    except requests.RequestException as error:
        raise _SourceError(f"the connection failed ({type(error).__name__})") from error

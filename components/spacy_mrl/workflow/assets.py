"""Fetch the corpora of the manifest, and verify every byte."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from wasabi import msg

from ..errors import UnavailableError
from ..files import file_sha256, replacing
from .project_files import read_project_file
from .steps import Step

ASSETS = Path("assets")
MIRROR_VARIABLE = "SPACY_MRL_ASSETS"
_TIMEOUT_SECONDS = 30


def asset_step(name: str) -> Step:
    entry = read_project_file(ASSETS / "manifest.yml")[name]
    folder = ASSETS / name
    files = [*entry["files"], *(Path(member).name for member in entry.get("extract", ()))]

    def fetch() -> dict[str, Any]:
        fetch_asset(entry, folder)
        return {"name": name, **{key: entry[key] for key in ("credit", "licence", "files")}}

    return Step(name, "assets", fetch, lambda: entry, outputs=[folder / file for file in files])


def treebank_step(name: str, folder: Path) -> Step:
    """A user's own treebank: there is nothing to fetch, but a change to it must be noticed."""

    def hashes() -> dict[str, str]:
        return {path.name: file_sha256(path) for path in sorted(folder.glob("*.conllu"))}

    def describe() -> dict[str, Any]:
        credit = f"The treebank {folder.resolve().name}"
        return {
            "name": name,
            "credit": credit,
            "licence": "That of the treebank",
            "files": hashes(),
        }

    return Step(name, "assets", describe, hashes)


def fetch_asset(entry: dict[str, Any], folder: Path) -> None:
    """Make `folder` hold the entry's files. One that is there and sound is left alone."""
    for name, sha256 in entry["files"].items():
        path = folder / name
        if path.is_file() and file_sha256(path) == sha256:
            continue
        if path.exists():
            msg.warn(f"{path} is corrupt, and will be replaced.")
        _fetch_file(entry, folder, name, sha256)
    for member in entry.get("extract", ()):
        (archive,) = entry["files"]
        with tarfile.open(folder / archive) as tar, replacing(folder / Path(member).name) as out:
            content = tar.extractfile(member)
            out.write_bytes(content.read() if content else b"")


def _fetch_file(entry: dict[str, Any], folder: Path, name: str, sha256: str) -> None:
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
    entry: dict[str, Any], asset: str, name: str, sha256: str
) -> Iterator[tuple[str, Callable[[Path], object]]]:
    if mirror := os.environ.get(MIRROR_VARIABLE):
        copy = Path(mirror).expanduser() / asset / name
        if copy.is_file():
            yield str(copy), partial(shutil.copyfile, copy)
        elif not Path(mirror).expanduser().is_dir():
            msg.warn(f"{MIRROR_VARIABLE} names {mirror}, which is not a folder.")
    if "pip" in entry:
        yield f"pip ({entry['pip']})", partial(_pip_download, entry["pip"], sha256)
    else:
        url = f"{entry['url']}/{name}"
        yield url, partial(_download, url)


def _download(url: str, target: Path) -> None:
    import requests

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

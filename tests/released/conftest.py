import shutil
import tarfile

import pytest

from tests.released.answers import ARCHIVES


@pytest.fixture(scope="session", params=ARCHIVES, ids=lambda path: path.name[: -len(".tar.xz")])
def unpacked(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(request.param) as tar:
        tar.extractall(folder, filter="data")
    return folder


@pytest.fixture
def stored(unpacked, tmp_path, monkeypatch):
    """A copy of what a release stored, as the working folder."""
    monkeypatch.chdir(shutil.copytree(unpacked, tmp_path / "stored"))

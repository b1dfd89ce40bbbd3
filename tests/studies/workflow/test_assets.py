import hashlib

import pytest

from spacy_mrl.errors import UnavailableError
from spacy_mrl.files import file_sha256
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import MANIFEST, Asset
from spacy_mrl.studies.workflow.stages.assets import fetch_asset
from tests.helpers import ROOT, mirrored, write

CONTENT = b"the corpus"


@pytest.fixture
def entry(server, tmp_path, monkeypatch):
    (tmp_path / "mirror" / "corpus").mkdir(parents=True)
    monkeypatch.setenv("SPACY_MRL_ASSETS", str(tmp_path / "mirror"))
    (server.folder / "a.txt").write_bytes(CONTENT)
    server.requests.clear()
    files = {"a.txt": hashlib.sha256(CONTENT).hexdigest()}
    return Asset(url=server.url, files=files, credit="Sample", licence="CC0")


def test_a_file_is_downloaded_once_and_replaced_when_corrupt(entry, server, tmp_path):
    path = tmp_path / "corpus" / "a.txt"
    fetch_asset(entry, path.parent)
    fetch_asset(entry, path.parent)
    assert server.requests == ["/a.txt"]
    path.write_bytes(CONTENT[:4])
    fetch_asset(entry, path.parent)
    assert path.read_bytes() == CONTENT


@pytest.mark.parametrize(("in_mirror", "requests"), [(CONTENT, []), (b"damaged", ["/a.txt"])])
def test_the_mirror_comes_first_and_is_verified_too(entry, server, in_mirror, requests, tmp_path):
    (tmp_path / "mirror" / "corpus" / "a.txt").write_bytes(in_mirror)
    fetch_asset(entry, tmp_path / "corpus")
    assert (tmp_path / "corpus" / "a.txt").read_bytes() == CONTENT and server.requests == requests


@pytest.mark.parametrize(
    ("path", "cause"), [("", "wrong SHA-256"), ("/gone", "HTTP 404"), ("/cut", "connection failed")]
)
def test_a_failed_download_leaves_no_file(entry, server, path, cause, tmp_path):
    (server.folder / "a.txt").write_bytes(b"something else")
    with pytest.raises(UnavailableError, match=f"{cause}.*SPACY_MRL_ASSETS"):
        fetch_asset(entry.model_copy(update={"url": server.url + path}), tmp_path / "corpus")
    assert list((tmp_path / "corpus").iterdir()) == []


def test_a_busy_server_is_asked_again(entry, server, tmp_path):
    fetch_asset(entry.model_copy(update={"url": f"{server.url}/busy"}), tmp_path / "corpus")
    assert (tmp_path / "corpus" / "a.txt").read_bytes() == CONTENT and len(server.requests) == 2


def test_a_package_is_fetched_by_its_link_in_pips_index(entry, server, monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{server.url}/other")
    package = entry.model_copy(update={"pip": "corpus==1"})
    with pytest.raises(UnavailableError, match="HTTP 404"):
        fetch_asset(package, tmp_path / "corpus")
    write(server.folder / "simple/corpus/index.html", '<a href="../../a.txt#sha256=0">a.txt</a>')
    fetch_asset(package, tmp_path / "corpus")
    assert (tmp_path / "corpus" / "a.txt").read_bytes() == CONTENT


@pytest.mark.parametrize("asset", ["nemo", "uner-serbian"])
def test_the_manifest_matches_the_public_corpus(asset):
    files = read_sections(ROOT / MANIFEST, Asset)[asset].files
    assert {name: file_sha256(mirrored(f"{asset}/{name}")) for name in files} == files

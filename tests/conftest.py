import gc
import os
import shutil
from functools import cache

import pytest
import torch
from catalogue import Registry
from hypothesis import settings
from playwright.sync_api import sync_playwright

from spacy_mrl import read_conllu
from spacy_mrl.formats.columns.reader import read_columns
from tests.helpers import HEBREW, ROOT, SERBIAN, overfit, save_parser, save_tiny, untrained

# Two test processes run at once, and tiny models gain nothing from more threads.
os.environ["OMP_NUM_THREADS"] = "1"
torch.set_num_threads(1)
gc.set_threshold(100_000)  # each pass may visit the millions of objects that torch brings
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles anew
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [os.environ.get("PYTHONPATH"), str(ROOT / "tests" / "children")])
)
# spaCy searches the same list of entry points again for each function, and each msgpack record.
Registry._get_entry_points = cache(Registry._get_entry_points)

SLOW = (
    "tests/studies/workflow",
    "tests/annotate",
    "tests/released",
    "tests/studies",
    "tests/test_",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Long files go first, so that neither process is left to finish one alone."""
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOW])


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return save_tiny(tmp_path_factory.mktemp("tiny-bert"))


@pytest.fixture(scope="session")
def hebrew_folder(tmp_path_factory, tiny_bert):
    nlp = untrained("he", "mrl_morphemes", tiny_bert)
    folder = tmp_path_factory.mktemp("hebrew-pipeline")
    overfit(nlp, read_conllu(HEBREW, nlp.vocab)).to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def serbian_folder(tmp_path_factory, tiny_bert):
    nlp = untrained("sr", "mrl_ner", tiny_bert)
    folder = tmp_path_factory.mktemp("serbian-pipeline")
    overfit(nlp, read_columns(SERBIAN, nlp.vocab)).to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def parser_folder(tmp_path_factory, tiny_bert, hebrew_folder):
    return save_parser(tmp_path_factory.mktemp("parser-pipeline"), tiny_bert, hebrew_folder, HEBREW)


@pytest.fixture
def gold():
    return read_conllu(HEBREW)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs chromium on the PATH, or its path in CHROMIUM")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(params=[1200, 390], ids=["desktop", "phone"])
def open_page(browser, request):
    """Opens a file offline. It must fit the width, fetch nothing and raise no error."""
    page = browser.new_page(viewport={"width": request.param, "height": 800}, offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda found: found.is_navigation_request() or faults.append(found.url))

    def open_file(path):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true; })")
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        return page

    yield open_file
    page.close()
    assert faults == []

"""The list builder, against a local server that answers as MediaWiki's documentation says."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from spacy_mrl.formats.name_lists import read_names
from spacy_mrl.studies.probes.names import wikipedia
from tests.helpers import command


def page(title, english=None, namespace=0):
    links = {"langlinks": [{"lang": "en", "title": english}]} if english else {}
    return {"ns": namespace, "title": title, **links}


def reply(*pages, **continuation):
    more = {"continue": continuation} if continuation else {}
    return 200, {}, {"query": {"pages": pages}, **more}


@pytest.fixture
def wiki(monkeypatch, tmp_path):
    state = SimpleNamespace(replies=[], queries=[], agents=set(), waits=[])
    monkeypatch.setattr(wikipedia.time, "sleep", state.waits.append)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.queries.append(dict(parse_qsl(urlsplit(self.path).query)))
            state.agents.add(self.headers["User-Agent"])
            status, headers, body = state.replies.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode() if body else b"<html>")

    def build(*options):
        api = f"http://127.0.0.1:{server.server_port}/w/api.php"
        flags = ["--api", api, "--contact", "me@example.org", "-o", tmp_path / "names.csv"]
        return command("probe", "names", "Глумице", *flags, *options), read_names(flags[-1])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        state.build = build
        yield state
        server.shutdown()


def test_continuations_and_subcategories_are_followed(wiki):
    wiki.replies += [
        reply(page("Шер (певачица)"), page("Списак америчких глумица"), llcontinue="7|en"),
        reply(page("Шер (певачица)", "Cher"), gcmcontinue="page|2"),
        reply(page("Категорија:Младе", namespace=14)),
        reply(page("Ема Стоун", "Emma Stone"), page("Категорија:Глумице", namespace=14)),
    ]
    output, names = wiki.build("--depth", 5)
    assert [(n.name, n.original, n.type) for n in names] == [
        ("Ema Stoun", "Emma Stone", "DEC"),
        ("Šer", "Cher", "IND"),
    ]
    assert "Списак америчких глумица" in output
    assert wiki.queries[1]["llcontinue"] == "7|en" and "llcontinue" not in wiki.queries[2]
    assert wiki.queries[3]["gcmtitle"] == "Category:Младе" and "gcmcontinue" not in wiki.queries[3]
    assert all("me@example.org" in agent for agent in wiki.agents) and wiki.waits == [1] * 4


def test_it_waits_as_long_as_the_server_says(wiki):
    wiki.replies += [
        (429, {"Retry-After": "17"}, None),
        (200, {"Retry-After": "5"}, {"error": {"code": "maxlag"}}),
        reply(page("Шер")),
    ]
    wiki.build()
    assert wiki.waits == [1, 17, 1, 5, 1] and wiki.queries[0]["maxlag"] == "5"


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([(503, {}, None)] * 6, "it is busy"),
        ([(403, {}, None)], "HTTP 403"),
        ([(200, {}, None)], "not JSON"),
        ([reply()], "empty or doesn't exist"),
    ],
)
def test_a_failure_names_its_cause_and_writes_nothing(wiki, replies, message, tmp_path):
    wiki.replies += replies
    with pytest.raises(ValueError, match=message):
        wiki.build()
    assert not list(tmp_path.iterdir())

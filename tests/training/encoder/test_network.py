"""What reaches the network: a hub on loopback stands for it."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from huggingface_hub import constants, hf_api

from spacy_mrl.errors import UnavailableError
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from tests.helpers import COMMIT, save_old_layout, save_tiny


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        files = {file.name: file.read_bytes() for file in Path(self.server.folder).iterdir()}
        if "/resolve/" in self.path:
            body = files[self.path.rpartition("/")[2]]
        elif "/tree/" in self.path:
            listed = [
                {"type": "file", "path": k, "size": len(v), "oid": k} for k, v in files.items()
            ]
            body = json.dumps(listed).encode()
        else:
            siblings = [{"rfilename": name} for name in files]
            body = json.dumps({"id": "tests/tiny", "sha": COMMIT, "siblings": siblings}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny_bert, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.asked = tiny_bert, []
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("name", ["tests/tiny", "tests/tiny@main", f"tests/tiny@{COMMIT}"])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_model_is_downloaded_once_and_nothing_else_is_asked(hub, name, is_old, tmp_path):
    if is_old:
        hub.folder = save_old_layout(save_tiny(tmp_path / "old"))
    expected = TorchCheckpoint(hub.folder, "encoder").fingerprint()
    assert TorchCheckpoint(name, "encoder").fingerprint() == expected
    assert all("tests/tiny" in path for path in hub.asked)
    hub.asked.clear()
    assert TorchCheckpoint(name, "encoder").fingerprint() == expected
    assert hub.asked == []


def test_a_download_that_was_cut_short_is_finished(hub, tmp_path):
    expected = TorchCheckpoint("tests/tiny", "encoder").fingerprint()
    next(tmp_path.glob("cache/*/snapshots/*/model.safetensors")).unlink()
    assert TorchCheckpoint("tests/tiny", "encoder").fingerprint() == expected


@pytest.mark.parametrize("name", ["tests/tiny", f"tests/tiny@{COMMIT}"])
def test_a_hub_that_does_not_answer_is_asked_once(hub, name, monkeypatch):
    monkeypatch.setattr(Hub, "do_GET", lambda self: hub.asked.append(self.path))
    with pytest.raises(UnavailableError, match="not in the cache, and the hub can't be reached"):
        TorchCheckpoint(name, "encoder")
    assert len(hub.asked) == 1


OFF = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DISABLE_SAFETENSORS_CONVERSION": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
}
# It stands for ONNX Runtime, which must never be started with its telemetry on.
STAND_IN = """
import os
is_sending = os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
def disable_telemetry_events():
    global is_sending
    is_sending = False
"""
REPORT = """
import json, os
hub = huggingface_hub.constants
print(json.dumps([dict(os.environ), onnxruntime.is_sending, not hub.HF_HUB_DISABLE_TELEMETRY]))
"""


@pytest.mark.parametrize(
    ("imports", "chosen"),
    [
        ("spacy_mrl, onnxruntime, huggingface_hub.constants", {}),
        ("onnxruntime, huggingface_hub.constants, spacy_mrl", {}),
        ("spacy_mrl, onnxruntime, huggingface_hub.constants", {"ORT_DISABLE_TELEMETRY": "0"}),
    ],
)
def test_telemetry_is_off_unless_the_user_has_chosen(imports, chosen, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(STAND_IN)
    unset = {name: value for name, value in os.environ.items() if name not in OFF}
    unset["PYTHONPATH"] = os.pathsep.join([str(tmp_path), *sys.path])
    script = [sys.executable, "-c", f"import {imports}{REPORT}"]
    printed = subprocess.check_output(script, env=unset | chosen)
    environment, *are_sending = json.loads(printed)
    assert {name: environment[name] for name in OFF} == OFF | chosen
    assert are_sending == [bool(chosen), False]

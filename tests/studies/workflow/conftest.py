import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A web server on loopback, with its folder and the paths that it was asked for."""
    folder = tmp_path_factory.mktemp("served")
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            requests.append(self.path)

        def do_GET(self):
            if self.path.startswith("/busy/"):
                if self.path not in requests:
                    return self.send_error(503)
                self.path = self.path.removeprefix("/busy")
            if not self.path.startswith("/cut/"):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
            return self.wfile.write(b"the start")

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{httpd.server_port}"
        yield SimpleNamespace(url=url, folder=folder, requests=requests)
        httpd.shutdown()

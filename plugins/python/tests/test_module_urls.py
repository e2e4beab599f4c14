"""`urls`, against a server on loopback."""

from __future__ import annotations

import gzip
import os
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

from running import call

from ansible.module_utils.urls import fetch_file, fetch_url, open_url

# The policy, the method and the status of the redirect; then what arrives, or the status at which it stops.
REDIRECTS = [
    ("urllib2", "POST", 301, "GET  None"),
    ("urllib2", "POST", 307, 307),
    ("urllib2", "GET", 308, "GET  None"),
    ("all", "PUT", 301, "PUT  None"),
    ("all", "PUT", 303, "GET  None"),
    ("all", "POST", 308, "POST body None"),
    ("safe", "POST", 303, 303),
    ("none", "GET", 301, 301),
]


class Echo(BaseHTTPRequestHandler):
    def answer(self) -> None:
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = f"{self.command} {sent} {self.headers['Authorization']}".encode()
        status = int(self.path[1:]) if self.path[1:].isdigit() else 200
        self.send_response(200 if self.headers["Authorization"] else status)
        self.send_header("Location", "/")
        self.send_header("WWW-Authenticate", 'Basic realm="test"')
        if self.path.endswith(".gz"):
            self.send_header("Content-Encoding", "gzip")
            body = gzip.compress(body)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = answer  # noqa: N815

    def log_message(self, *args: Any) -> None:
        pass


class Urls(unittest.TestCase):
    def setUp(self) -> None:
        server = HTTPServer(("127.0.0.1", 0), Echo)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        environment = mock.patch.dict(os.environ, {"HOME": home.name}, clear=True)
        environment.start()
        self.addCleanup(environment.stop)

    def fetch(self, path: str, method: str = "GET", **params: Any) -> str | int:
        data = None if method == "GET" else "body"
        response, info = fetch_url(SimpleNamespace(params=params), self.url + path, data, method=method)
        return response.read().decode() if info["status"] == 200 else info["status"]

    def test_redirects(self) -> None:
        for policy, method, status, expected in REDIRECTS:
            with self.subTest(policy=policy, method=method, status=status):
                self.assertEqual(self.fetch(f"/{status}", method, follow_redirects=policy), expected)

    def test_a_password_waits_for_a_challenge_unless_forced(self) -> None:
        login = {"url_username": "u", "url_password": "p"}
        answers = [
            self.fetch("/", **login),
            self.fetch("/401", **login),
            self.fetch("/", force_basic_auth=True, **login),
        ]
        self.assertEqual(answers, ["GET  None", "GET  Basic dTpw", "GET  Basic dTpw"])

    def test_netrc_waits_for_a_challenge(self) -> None:
        self.assertEqual(self.fetch("/401"), 401)
        (self.home / ".netrc").write_text("machine 127.0.0.1 login u password p")
        (self.home / ".netrc").chmod(0o600)
        self.assertEqual([self.fetch("/"), self.fetch("/401")], ["GET  None", "GET  Basic dTpw"])

    def test_an_error_status_is_data(self) -> None:
        response, info = fetch_url(SimpleNamespace(params={}), f"{self.url}/404")
        self.assertEqual(
            (response.closed, info["msg"], info["body"]), (True, "HTTP Error 404: Not Found", b"GET  None")
        )

    def test_decompression(self) -> None:
        self.assertEqual(open_url(f"{self.url}/a.gz").read(), b"GET  None")
        self.assertEqual(gzip.decompress(open_url(f"{self.url}/a.gz", decompress=False).read()), b"GET  None")

    def test_fetch_file_keeps_extensions(self) -> None:
        def download(module: Any) -> list[Any]:
            path = Path(fetch_file(module, f"{self.url}/a.tar.gz?b"))
            return [path.suffixes, path.read_text()]

        self.assertEqual(call(download), [[".tar", ".gz"], "GET  None"])

    def test_gssapi_is_refused(self) -> None:
        result = call(lambda module: fetch_url(module, self.url, use_gssapi=True))
        self.assertEqual(result["msg"], "use_gssapi is not supported by drover")

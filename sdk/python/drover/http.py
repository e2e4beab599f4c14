"""HTTP/1.1, plain or over TLS, from the machine that the plugin runs on."""

import re
from collections.abc import Buffer
from dataclasses import dataclass

from drover_wit.imports import http as _http

from drover import _host


@dataclass(frozen=True, kw_only=True, slots=True)
class Response:
    status: int
    headers: list[tuple[str, str]]
    """Names are in lower case."""
    body: bytes

    def header(self, name: str) -> str | None:
        """The first of that name, in any case."""
        return next((value for key, value in self.headers if key == name.lower()), None)


def send(
    method: str, url: str, *, headers: _host.Pairs = (), body: str | Buffer = b"", timeout: float = 30
) -> Response:
    """Any status is a response, and a redirect is not followed. The timeout, in seconds, is for the whole exchange."""
    request = _http.Request(
        _host.text(method), _host.text(url), _host.pairs(headers), _host.data(body), _host.milliseconds(timeout)
    )
    return _host.adopt(Response, _host.call(_server(url), _http.send, request))


_AUTHORITY = re.compile(r"://([^/?#]*)")


def _server(url: str) -> str:
    """What an error may name. The rest of a URL often holds a password or a token."""
    found = _AUTHORITY.search(url)
    return (found and found[1].rpartition("@")[2]) or "the URL"

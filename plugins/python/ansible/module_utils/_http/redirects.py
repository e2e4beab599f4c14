"""Which redirects are followed, and what is sent to the new address."""

from __future__ import annotations

import urllib.error
import urllib.request
from http.client import HTTPMessage
from typing import IO

_SAFE = ("GET", "HEAD")
_BODY_HEADERS = ("content-length", "content-type", "transfer-encoding")


class HTTPRedirectHandler(urllib.request.HTTPRedirectHandler):
    # urllib knows this status only since Python 3.11.
    http_error_308 = urllib.request.HTTPRedirectHandler.http_error_302

    def __init__(self, follow_redirects: str | bool | None = None) -> None:
        self.follow_redirects = follow_redirects

    def redirect_request(
        self, req: urllib.request.Request, fp: IO[bytes], code: int, msg: str, headers: HTTPMessage, newurl: str
    ) -> urllib.request.Request | None:
        policy, method = self.follow_redirects, req.get_method()
        if policy in ("urllib2", "urllib"):
            return super().redirect_request(req, fp, min(code, 307) if method in _SAFE else code, msg, headers, newurl)
        if policy not in ("all", "yes", True) and not (policy == "safe" and method in _SAFE):
            raise urllib.error.HTTPError(req.full_url, code, msg, headers, fp)
        data, sent = req.data, req.headers
        if code not in (307, 308):
            data, sent = None, {name: value for name, value in sent.items() if name.lower() not in _BODY_HEADERS}
            keeps_method = method == "HEAD" or (code == 301 and method != "POST")
            method = method if keeps_method else "GET"
        return urllib.request.Request(newurl, data, sent, req.origin_req_host, unverifiable=True, method=method)

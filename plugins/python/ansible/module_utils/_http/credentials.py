"""User names and passwords: from options, from the URL and from `.netrc`."""

from __future__ import annotations

import base64
import netrc
import os
import urllib.request
from typing import Any
from urllib.parse import unquote, urlsplit

from ansible.module_utils import _invocation
from ansible.module_utils.common.text.converters import to_bytes


def basic_auth_header(username: str | bytes, password: str | bytes | None) -> bytes:
    return b"Basic " + base64.b64encode(to_bytes(username) + b":" + to_bytes("" if password is None else password))


def mask_url(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    login, at, _ = parts.netloc.rpartition("@")
    return url.replace(f"{login}@", "****:****@" if ":" in login else "****@", 1) if at else url


def take_login(url: str) -> tuple[str, str | None, str | None]:
    """Return the URL without its user name and password, and those two."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    if not at or parts.scheme == "ftp":
        return url, None, None
    username, _, password = login.partition(":")
    return url.replace(f"{login}@", "", 1), unquote(username), unquote(password)


def challenge_handlers(url: str, username: str, password: str | None) -> list[urllib.request.BaseHandler]:
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, urlsplit(url).netloc, username, password or "")
    return [urllib.request.HTTPBasicAuthHandler(passwords), urllib.request.HTTPDigestAuthHandler(passwords)]


def netrc_header(url: str) -> bytes | None:
    try:
        entry = netrc.netrc(os.environ.get("NETRC")).authenticators(urlsplit(url).hostname or "")
    except OSError:
        return None
    return basic_auth_header(entry[0], entry[2]) if entry and entry[0] and entry[2] else None


def reads_netrc_first() -> bool:
    """In the sandbox, reading `~/.netrc` needs a grant, so it waits until a server asks for a login."""
    return _invocation.native is not None or os.environ.get("NETRC") is not None


class NetrcOnChallenge(urllib.request.BaseHandler):
    def http_error_401(self, request: urllib.request.Request, response: Any, *status: object) -> Any:
        header = None if request.has_header("Authorization") else netrc_header(request.full_url)
        if header is None:
            return None
        response.close()
        request.add_unredirected_header("Authorization", header.decode())
        return self.parent.open(request, timeout=request.timeout)

"""Requests that take their settings from a module's parameters, and report failures as data."""

from __future__ import annotations

import datetime
import http.client
import os
import re
import shutil
import tempfile
import urllib.error
from collections.abc import Iterable, Mapping
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import Any
from urllib.parse import urlsplit

from ansible.module_utils._http import transport
from ansible.module_utils._http.credentials import mask_url
from ansible.module_utils._http.session import open_url
from ansible.module_utils._module.results import format_traceback

USER_AGENT = "ansible-httpget"

_FROM_PARAMETERS = (
    "validate_certs",
    "url_username",
    "url_password",
    "force_basic_auth",
    "follow_redirects",
    "client_cert",
    "client_key",
)
_EXTENSIONS = re.compile(r"(\.\w{1,4}){0,2}$")


def _lowered(headers: Any) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for name, value in headers.items():
        merged[name.lower()] = f"{merged[name.lower()]}, {value}" if name.lower() in merged else value
    return merged


def _success(response: Any, cookies: CookieJar) -> dict[str, Any]:
    pairs = [(cookie.name, cookie.value) for cookie in cookies]
    return {
        **_lowered(response.headers),
        "cookies": dict(pairs),
        "cookies_string": "; ".join(f"{name}={value}" for name, value in pairs),
        "msg": f"OK ({response.headers.get('Content-Length', 'unknown')} bytes)",
        "url": mask_url(response.geturl()),
        "status": response.code,
    }


def _refusal(error: urllib.error.HTTPError) -> dict[str, Any]:
    body = b""
    if error.fp is not None:
        with suppress(OSError, http.client.HTTPException):
            body = error.read()
        # Modules take a closed response as the sign to look in `body`.
        error.close()
    return {**_lowered(error.headers or {}), "msg": str(error), "body": body, "status": error.code}


def _failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, urllib.error.URLError):
        return {"msg": f"Request failed: {error}"}
    if isinstance(error, OSError):
        return {"msg": f"Connection failure: {error}"}
    if isinstance(error, http.client.BadStatusLine):
        return {"msg": f"Connection failure: connection was closed before a valid response was received: {error}"}
    return {"msg": f"An unknown error occurred: {error}", "exception": format_traceback(error)}


def fetch_url(
    module: Any,
    url: str,
    data: Any = None,
    headers: dict[str, Any] | None = None,
    method: str | None = None,
    use_proxy: bool | None = None,
    force: bool = False,
    last_mod_time: datetime.datetime | None = None,
    timeout: float | None = 10,
    use_gssapi: bool = False,
    unix_socket: str | None = None,
    ca_path: str | None = None,
    cookies: CookieJar | None = None,
    unredirected_headers: Iterable[str] | None = None,
    decompress: bool = True,
    ciphers: Iterable[str] | None = None,
    use_netrc: bool = True,
) -> tuple[Any, dict[str, Any]]:
    """Return the response, or `None` if there was none, and a summary with `status`, `msg` and the headers."""
    cookies = CookieJar() if cookies is None else cookies
    info = {"url": mask_url(url), "status": -1}
    use_proxy = module.params.get("use_proxy") if use_proxy is None else use_proxy
    try:
        response = open_url(
            url,
            data,
            headers,
            method,
            use_proxy=use_proxy,
            force=force,
            last_mod_time=last_mod_time,
            timeout=timeout,
            http_agent=module.params.get("http_agent", USER_AGENT),
            use_gssapi=module.params.get("use_gssapi", use_gssapi),
            unix_socket=unix_socket,
            ca_path=ca_path,
            cookies=cookies,
            unredirected_headers=unredirected_headers,
            decompress=decompress,
            ciphers=ciphers,
            use_netrc=use_netrc,
            **{name: module.params.get(name) for name in _FROM_PARAMETERS},
        )
    except urllib.error.HTTPError as error:
        return error, {**info, **_refusal(error)}
    except (transport.ConnectionError, ValueError) as error:
        module.fail_json(msg=str(error), **info)
        raise
    except Exception as error:
        return None, {**info, **_failure(error)}
    return response, _success(response, cookies)


def is_fetch_success(info: Mapping[str, Any], additional_codes: Iterable[int] | None = None) -> bool:
    if info["status"] is None:
        return urlsplit(info["url"]).scheme in ("file", "ftp") and info["msg"].startswith("OK")
    return info["status"] in (200, *(additional_codes or ()))


def fetch_file(
    module: Any,
    url: str,
    data: Any = None,
    headers: dict[str, Any] | None = None,
    method: str | None = None,
    use_proxy: bool = True,
    force: bool = False,
    last_mod_time: datetime.datetime | None = None,
    timeout: float | None = 10,
    **settings: Any,
) -> str:
    """Download to a file that is removed when the module ends. Its name keeps extensions such as `.tar.gz`."""
    failure = f"Failure downloading {mask_url(url)}"
    response, info = fetch_url(module, url, data, headers, method, use_proxy, force, last_mod_time, timeout, **settings)
    if response is None or isinstance(response, urllib.error.HTTPError):
        module.fail_json(msg=f"{failure}, {info['msg']}")
    name = os.path.basename(urlsplit(url).path)
    stem = _EXTENSIONS.sub("", name)
    descriptor, path = tempfile.mkstemp(name[len(stem) :], stem[:100], module.tmpdir)
    module.add_cleanup_file(path)
    try:
        with response, os.fdopen(descriptor, "wb") as file:
            shutil.copyfileobj(response, file)
    except (OSError, EOFError, http.client.HTTPException) as error:
        module.fail_json(msg=f"{failure}, {error}")
    return str(path)

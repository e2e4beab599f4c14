"""`Request`, which holds settings for a series of requests, and `open_url` for a single one."""

from __future__ import annotations

import datetime
import email.utils
import gzip
import ssl
import urllib.request
import urllib.response
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from http.client import HTTPResponse
from http.cookiejar import CookieJar
from typing import Any

from ansible.module_utils._http import credentials, transport
from ansible.module_utils._http.redirects import HTTPRedirectHandler
from ansible.module_utils.common.text.converters import to_bytes


class _Decompressed(urllib.response.addinfourl):
    def __init__(self, response: HTTPResponse) -> None:
        body: Any = gzip.GzipFile(fileobj=response, mode="rb")
        super().__init__(body, response.headers, response.url, response.status)
        self.reason = self.msg = response.reason
        self.getheader, self.getheaders = response.getheader, response.getheaders
        self._response = response

    def close(self) -> None:
        super().close()
        self._response.close()


@dataclass(eq=False, repr=False)
class _Settings:
    headers: Any = None
    use_proxy: bool = True
    force: bool = False
    timeout: float | None = 10
    validate_certs: bool = True
    url_username: str | None = None
    url_password: str | None = None
    http_agent: str | None = None
    force_basic_auth: bool = False
    follow_redirects: str | bool = "urllib2"
    client_cert: str | None = None
    client_key: str | None = None
    cookies: CookieJar | None = None
    unix_socket: str | None = None
    ca_path: str | None = None
    unredirected_headers: Iterable[str] | None = None
    decompress: bool = True
    ciphers: Sequence[str] | None = None
    use_netrc: bool = True
    context: ssl.SSLContext | None = None

    def tls_context(self) -> ssl.SSLContext:
        return self.context or transport.make_context(
            cafile=self.ca_path,
            ciphers=self.ciphers,
            validate_certs=self.validate_certs,
            client_cert=self.client_cert,
            client_key=self.client_key,
        )


def _opener(settings: _Settings, extra: Iterable[urllib.request.BaseHandler]) -> urllib.request.OpenerDirector:
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler(transport.proxies() if settings.use_proxy and not settings.unix_socket else {}),
        transport.Transport(settings.tls_context, settings.unix_socket),
        HTTPRedirectHandler(settings.follow_redirects),
        urllib.request.HTTPCookieProcessor(settings.cookies),
        urllib.request.HTTPErrorProcessor(),
        urllib.request.HTTPDefaultErrorHandler(),
        urllib.request.FileHandler(),
        urllib.request.FTPHandler(),
        urllib.request.DataHandler(),
        urllib.request.UnknownHandler(),
        *extra,
    ):
        opener.add_handler(handler)
    return opener


def _authenticate(settings: _Settings, url: str) -> tuple[str, bytes | None, list[urllib.request.BaseHandler]]:
    """Return the URL to open, an `Authorization` header to send at once, and handlers that answer a challenge."""
    url, username, password = credentials.take_login(url)
    if settings.url_username:
        username, password = settings.url_username, settings.url_password
    if username and settings.force_basic_auth:
        return url, credentials.basic_auth_header(username, password), []
    if username:
        return url, None, credentials.challenge_handlers(url, username, password)
    if not settings.use_netrc:
        return url, None, []
    if credentials.reads_netrc_first():
        return url, credentials.netrc_header(url), []
    return url, None, [credentials.NetrcOnChallenge()]


def _headers(settings: _Settings, last_mod_time: datetime.datetime | None) -> dict[str, Any]:
    headers = {"User-Agent": settings.http_agent} if settings.http_agent else {}
    if settings.force:
        headers["Cache-Control"] = "no-cache"
    elif last_mod_time:
        moment = last_mod_time.replace(tzinfo=datetime.timezone.utc)
        headers["If-Modified-Since"] = email.utils.format_datetime(moment, usegmt=True)
    return {**headers, **settings.headers}


def _send(settings: _Settings, method: str, url: str, data: Any, last_mod_time: datetime.datetime | None) -> Any:
    url, authorization, handlers = _authenticate(settings, url)
    request = urllib.request.Request(url, to_bytes(data, nonstring="passthru"), method=method.upper())
    headers = _headers(settings, last_mod_time)
    if authorization:
        headers["Authorization"] = authorization
    unredirected = {name.lower() for name in settings.unredirected_headers or ()}
    for name, value in headers.items():
        add = request.add_unredirected_header if name.lower() in unredirected else request.add_header
        add(name, value)
    response = _opener(settings, handlers).open(request, timeout=settings.timeout)
    if settings.decompress and response.headers.get("content-encoding", "").lower() == "gzip":
        return _Decompressed(response)
    return response


@dataclass(eq=False, repr=False)
class Request(_Settings):
    def __post_init__(self) -> None:
        self.headers = self.headers or {}
        if not isinstance(self.headers, dict):
            raise ValueError(f"headers must be a dict: {self.headers!r}")
        if self.cookies is None:
            self.cookies = CookieJar()

    def open(
        self,
        method: str,
        url: str,
        data: Any = None,
        headers: dict[str, Any] | None = None,
        use_proxy: bool | None = None,
        force: bool | None = None,
        last_mod_time: datetime.datetime | None = None,
        timeout: float | None = None,
        *,
        use_gssapi: bool = False,
        **overrides: Any,
    ) -> Any:
        """Send a request. Any setting of the constructor can be given again, and `None` leaves it as it is."""
        if use_gssapi:
            raise transport.ConnectionError("use_gssapi is not supported by drover")
        if headers is not None and not isinstance(headers, dict):
            raise ValueError("headers must be a dict")
        overrides.update(headers={**self.headers, **(headers or {})}, use_proxy=use_proxy, force=force, timeout=timeout)
        own = _Settings(**{field.name: getattr(self, field.name) for field in fields(_Settings)})
        settings = replace(own, **{name: value for name, value in overrides.items() if value is not None})
        return _send(settings, method, url, data, last_mod_time)

    def get(self, url: str, **kwargs: Any) -> Any:
        return self.open("GET", url, **kwargs)

    def options(self, url: str, **kwargs: Any) -> Any:
        return self.open("OPTIONS", url, **kwargs)

    def head(self, url: str, **kwargs: Any) -> Any:
        return self.open("HEAD", url, **kwargs)

    def post(self, url: str, data: Any = None, **kwargs: Any) -> Any:
        return self.open("POST", url, data, **kwargs)

    def put(self, url: str, data: Any = None, **kwargs: Any) -> Any:
        return self.open("PUT", url, data, **kwargs)

    def patch(self, url: str, data: Any = None, **kwargs: Any) -> Any:
        return self.open("PATCH", url, data, **kwargs)

    def delete(self, url: str, **kwargs: Any) -> Any:
        return self.open("DELETE", url, **kwargs)


def open_url(
    url: str,
    data: Any = None,
    headers: dict[str, Any] | None = None,
    method: str | None = None,
    *args: Any,
    **settings: Any,
) -> Any:
    """Send one request. The further arguments are those of `Request.open`."""
    return Request().open(method or ("POST" if data else "GET"), url, data, headers, *args, **settings)

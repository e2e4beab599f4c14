"""Connections: TLS, Unix sockets and proxies."""

from __future__ import annotations

import http.client
import os
import socket
import ssl
import urllib.request
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ansible.module_utils.common.collections import is_sequence


class ConnectionError(Exception):
    """The server could not be reached."""


class ProxyError(ConnectionError):
    """The proxy could not be used."""


class SSLValidationError(ConnectionError):
    """The server's certificate could not be verified."""


class NoSSLError(SSLValidationError):
    """TLS is not available."""


def make_context(
    cafile: str | None = None,
    cadata: str | bytes | None = None,
    capath: str | None = None,
    ciphers: Sequence[str] | None = None,
    validate_certs: bool = True,
    client_cert: str | None = None,
    client_key: str | None = None,
) -> ssl.SSLContext:
    if ciphers is not None and not is_sequence(ciphers):
        raise TypeError(f"Ciphers must be a list. Got {type(ciphers).__name__}.")
    if validate_certs:
        context = ssl.create_default_context(cafile=cafile, capath=capath, cadata=cadata)
    else:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    if ciphers:
        context.set_ciphers(":".join(ciphers))
    if client_cert:
        context.load_cert_chain(client_cert, keyfile=client_key)
    return context


def proxies() -> dict[str, str]:
    """Read the proxy variables by name, where urllib would go through the whole environment."""
    names = {scheme: f"{scheme}_proxy" for scheme in ("http", "https", "ftp")}
    found = {scheme: os.environ.get(name, os.environ.get(name.upper())) for scheme, name in names.items()}
    return {scheme: proxy for scheme, proxy in found.items() if proxy}


def _connect_unix(path: str, timeout: object) -> socket.socket:
    stream = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
    if isinstance(timeout, (int, float)):
        stream.settimeout(timeout)
    try:
        stream.connect(path)
    except OSError as error:
        stream.close()
        raise OSError(f"Invalid Socket File ({path}): {error}") from error
    return stream


class Transport(urllib.request.AbstractHTTPHandler):
    """Opens `http` and `https` URLs. Certificates are read only once a request needs them."""

    http_request = https_request = urllib.request.AbstractHTTPHandler.do_request_

    def __init__(self, context: Callable[[], ssl.SSLContext], unix_socket: str | None) -> None:
        super().__init__()
        self._context = context
        self._unix_socket = unix_socket

    def http_open(self, request: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(partial(self._connection, None), request)

    def https_open(self, request: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(partial(self._connection, self._context()), request)

    def _connection(self, context: ssl.SSLContext | None, host: str, **options: Any) -> http.client.HTTPConnection:
        if context is None:
            connection = http.client.HTTPConnection(host, **options)
        else:
            connection = http.client.HTTPSConnection(host, context=context, **options)
        if self._unix_socket:
            connection.connect = partial(self._attach, connection, context)  # type: ignore[method-assign]
        return connection

    def _attach(self, connection: http.client.HTTPConnection, context: ssl.SSLContext | None) -> None:
        stream = _connect_unix(str(self._unix_socket), connection.timeout)
        connection.sock = context.wrap_socket(stream, server_hostname=connection.host) if context else stream

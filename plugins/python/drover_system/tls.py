"""Stands in for `ssl`, as a client. The host speaks TLS 1.2 or 1.3, and checks the server's name."""

import base64
import enum
import ipaddress
import os
import socket
from pathlib import Path
from typing import Any

from drover_wit.imports import http

VerifyMode = enum.IntEnum("VerifyMode", "CERT_NONE CERT_OPTIONAL CERT_REQUIRED", start=0)
CERT_NONE, CERT_OPTIONAL, CERT_REQUIRED = VerifyMode
Purpose = enum.Enum("Purpose", "SERVER_AUTH CLIENT_AUTH")


class TLSVersion(enum.IntEnum):
    MINIMUM_SUPPORTED, MAXIMUM_SUPPORTED = -2, -1
    TLSv1, TLSv1_1, TLSv1_2, TLSv1_3 = range(769, 773)


PROTOCOL_TLS = PROTOCOL_SSLv23 = 2
PROTOCOL_TLSv1, PROTOCOL_TLSv1_1, PROTOCOL_TLSv1_2, PROTOCOL_TLS_CLIENT = 3, 4, 5, 16
# What these turn off is never on.
OP_NO_SSLv2 = OP_NO_SSLv3 = OP_NO_TLSv1 = OP_NO_TLSv1_1 = OP_NO_COMPRESSION = OP_NO_TICKET = 0
VERIFY_DEFAULT = VERIFY_X509_STRICT = VERIFY_X509_PARTIAL_CHAIN = 0
HAS_SNI = HAS_TLSv1_2 = HAS_TLSv1_3 = HAS_NEVER_CHECK_COMMON_NAME = True
HAS_ALPN = False
# Libraries compare these to learn whether TLS is modern.
OPENSSL_VERSION, OPENSSL_VERSION_INFO, OPENSSL_VERSION_NUMBER = "OpenSSL 3.0.0 (rustls)", (3, 0, 0, 0, 0), 0x30000000
SSL_ERROR_SSL, SSL_ERROR_WANT_READ, SSL_ERROR_WANT_WRITE, SSL_ERROR_EOF = 1, 2, 3, 8


class SSLError(OSError):
    def __str__(self) -> str:
        return self.strerror or super().__str__()


class SSLCertVerificationError(SSLError, ValueError): ...


class SSLSyscallError(SSLError): ...


class SSLEOFError(SSLError): ...


class SSLZeroReturnError(SSLError): ...


class SSLWantReadError(SSLError): ...


class SSLWantWriteError(SSLError): ...


CertificateError = SSLCertVerificationError


class SSLSocket(socket.socket):
    __slots__ = ()
    _tls: tuple["SSLContext", str | None]

    def connect(self, address: Any) -> None:
        super().connect(address)
        self.greet()

    def greet(self) -> None:
        context, name = self._tls
        is_old = context.protocol in (PROTOCOL_TLSv1, PROTOCOL_TLSv1_1)
        if is_old or context.minimum_version > TLSVersion.TLSv1_2 or 0 < context.maximum_version < TLSVersion.TLSv1_3:
            raise SSLError(SSL_ERROR_SSL, "a version of TLS can't be chosen in drover's sandbox")
        peer = self.getpeername()[0]
        try:
            self._call("start_tls", name or getattr(peer, "name", peer), context.trust(), context.identity)  # type: ignore[attr-defined]
        except (TimeoutError, ConnectionError):
            raise
        except OSError as error:
            if "invalid peer certificate" in str(error):
                reason = f"[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: {error.strerror}"
                raise SSLCertVerificationError(SSL_ERROR_SSL, reason) from None
            raise SSLError(SSL_ERROR_SSL, f"[SSL] {error.strerror}") from None

    def recv(self, bufsize: int, flags: int = 0) -> bytes:
        try:
            return super().recv(bufsize, flags)
        except OSError as error:
            # Many servers hang up without a goodbye, which Python too takes for the end.
            if "close_notify" in str(error):
                return b""
            raise

    def getpeercert(self, binary_form: bool = False) -> dict[str, Any]:
        """All that is known is the name that the host has checked."""
        context, name = self._tls
        if binary_form:
            raise NotImplementedError("a server's certificate can't be read in drover's sandbox")
        if context.verify_mode == CERT_NONE or not name:
            return {}
        try:
            return {"subjectAltName": (("IP Address", str(ipaddress.ip_address(name))),)}
        except ValueError:
            return {"subjectAltName": (("DNS", name),)}

    def selected_alpn_protocol(self) -> None:
        return None


class SSLContext:
    def __init__(self, protocol: int = PROTOCOL_TLS) -> None:
        self.protocol = protocol
        self.check_hostname = protocol == PROTOCOL_TLS_CLIENT
        self.verify_mode = CERT_REQUIRED if self.check_hostname else CERT_NONE
        self.minimum_version, self.maximum_version = TLSVersion.TLSv1_2, TLSVersion.MAXIMUM_SUPPORTED
        self.options = self.verify_flags = 0
        self.post_handshake_auth = None
        self.identity: bytes | None = None
        self._authorities = b""

    def trust(self) -> http.Trust:
        if self.verify_mode == CERT_NONE and not self.check_hostname:
            return http.Trust_Anyone()
        return http.Trust_Authorities(self._authorities) if self._authorities else http.Trust_System()

    def load_default_certs(self, purpose: object = None) -> None:
        """The system's authorities count until others are loaded."""

    set_default_verify_paths = load_default_certs

    def load_verify_locations(self, cafile: Any = None, capath: Any = None, cadata: Any = None) -> None:
        files = [Path(os.fsdecode(cafile))] if cafile else []
        files += sorted(Path(os.fsdecode(capath)).glob("*.[0-9]")) if capath else []
        self._authorities += b"".join(file.read_bytes() + b"\n" for file in files)
        if cadata:
            self._authorities += (cadata if isinstance(cadata, str) else DER_cert_to_PEM_cert(cadata)).encode() + b"\n"

    def load_cert_chain(self, certfile: Any, keyfile: Any = None, password: Any = None) -> None:
        self.identity = b"\n".join(Path(os.fsdecode(file)).read_bytes() for file in (certfile, keyfile) if file)

    def set_alpn_protocols(self, protocols: list[str]) -> None:
        if "http/1.1" not in protocols:
            raise SSLError(SSL_ERROR_SSL, "ALPN is not supported in drover's sandbox")

    def set_ciphers(self, _ciphers: str) -> None:
        raise SSLError(SSL_ERROR_SSL, "ciphers can't be chosen in drover's sandbox")

    def wrap_socket(self, sock: Any, server_side: bool = False, *, server_hostname: str | None = None) -> SSLSocket:
        if server_side:
            raise SSLError(SSL_ERROR_SSL, "a server can't run in drover's sandbox")
        sock.__class__, sock._tls = SSLSocket, (self, server_hostname)
        if sock._peer is not None:
            sock.greet()
        return sock  # type: ignore[no-any-return]


def create_default_context(
    purpose: object = None, *, cafile: Any = None, capath: Any = None, cadata: Any = None
) -> SSLContext:
    context = SSLContext(PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cafile, capath, cadata)
    return context


def _create_unverified_context(protocol: int = PROTOCOL_TLS) -> SSLContext:
    return SSLContext(PROTOCOL_TLS)


_create_default_https_context, _create_stdlib_context = create_default_context, _create_unverified_context


def DER_cert_to_PEM_cert(certificate: bytes) -> str:  # noqa: N802
    return f"-----BEGIN CERTIFICATE-----\n{base64.encodebytes(certificate).decode()}-----END CERTIFICATE-----\n"

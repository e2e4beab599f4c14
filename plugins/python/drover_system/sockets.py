"""Outgoing TCP and Unix sockets, under the standard `socket` module."""

import _socket
import errno
import os
import select
import sys
import time
from collections.abc import Iterable
from typing import Any

from drover_wit.imports import net

from drover_system import descriptors, identity, paths, state
from drover_system.errors import call, failure, unsupported

_FOREVER = 2**32 - 1
_UNIX = 3


class _Resolved(str):
    """An address that remembers its name, which is what the grant has."""

    name: str


def _milliseconds(seconds: float | None) -> int:
    return _FOREVER if seconds is None else min(_FOREVER, max(1, round(seconds * 1000)))


class Socket:
    __slots__ = ("_connection", "_number", "_peer", "_timeout", "_tls", "_unread", "family", "proto", "type")

    def __init__(
        self, family: int = _socket.AF_INET, type: int = _socket.SOCK_STREAM, proto: int = 0, fileno: Any = None
    ) -> None:
        if type != _socket.SOCK_STREAM or fileno is not None:
            raise unsupported("a socket other than a new stream")
        for name, value in (("family", family), ("type", type), ("proto", proto)):
            vars(Socket)[name].__set__(self, value)
        self._timeout = _socket.getdefaulttimeout()
        self._connection: net.Connection | None = None
        self._number = descriptors.keep(self)
        self._peer: Any = None
        self._tls: Any = None
        self._unread: bytes | None = None

    def _call(self, method: str, *arguments: Any) -> Any:
        if self._connection is None:
            raise failure(errno.ENOTCONN if self._number >= 0 else errno.EBADF)
        try:
            return call(getattr(self._connection, method), *arguments)
        except TimeoutError:
            raise (failure(errno.EAGAIN) if self._timeout == 0 else TimeoutError("timed out")) from None

    def connect(self, address: Any) -> None:
        state.catch_up()
        state.has_acted = True
        patience = _milliseconds(self._timeout or None)
        if self.family == _UNIX:  # type: ignore[attr-defined]
            self._connection = call(net.connect_local, paths.locate(address), patience)
        else:
            try:
                self._connection = call(
                    net.connect, getattr(address[0], "name", address[0]), _port(address[1]), patience
                )
            except FileNotFoundError as error:
                raise _socket.gaierror(_socket.EAI_NONAME, error.strerror) from None
        self._peer = address

    def connect_ex(self, address: Any) -> int:
        try:
            self.connect(address)
        except _socket.gaierror:
            raise
        except OSError as error:
            return error.errno or errno.EIO
        return 0

    def recv(self, count: int, flags: int = 0) -> bytes:
        if flags:
            raise unsupported("a flag of recv")
        data = self._call("read", min(count, _FOREVER)) if self._unread is None else self._unread
        self._unread = data[count:] or None
        return bytes(data[:count])

    def recv_into(self, buffer: Any, count: int = 0, flags: int = 0) -> int:
        data = self.recv(count or len(buffer), flags)
        buffer[: len(data)] = data
        return len(data)

    def send(self, data: Any, flags: int = 0) -> int:
        self._call("write", data := bytes(memoryview(data)))
        return len(data)

    def sendall(self, data: Any, flags: int = 0) -> None:
        self.send(data)

    def has_input(self) -> bool:
        timeout = self._timeout
        self.settimeout(0)
        try:
            self._unread = self._call("read", 1 << 16) if self._unread is None else self._unread
        except BlockingIOError:
            return False
        except OSError:
            return True
        finally:
            self.settimeout(timeout)
        return True

    def settimeout(self, seconds: float | None) -> None:
        self._timeout = seconds
        if self._connection is not None:
            self._call("set_timeout", _milliseconds(seconds))

    def gettimeout(self) -> float | None:
        return self._timeout

    def setblocking(self, blocks: bool) -> None:
        self.settimeout(None if blocks else 0)

    def setsockopt(self, level: int, option: int, _value: Any) -> None:
        """Those that only tune a connection change no outcome."""
        tuning = (_socket.SO_KEEPALIVE, _socket.SO_REUSEADDR, _socket.SO_RCVBUF, _socket.SO_SNDBUF)
        if level != _socket.IPPROTO_TCP and option not in tuning:
            raise unsupported(f"the socket option {option}")

    def getpeername(self) -> Any:
        if self._peer is None:
            raise failure(errno.ENOTCONN)
        return self._peer

    def fileno(self) -> int:
        return self._number

    def shutdown(self, how: int) -> None:
        if how != _socket.SHUT_RD:
            self._call("finish")

    def close(self) -> None:
        if self._connection is not None:
            self._connection.__exit__(None, None, None)
        descriptors.table.pop(self._number, None)
        self._connection, self._number = None, -1

    def bind(self, _address: Any) -> None:
        raise unsupported("listening, or choosing a local address,")


def _port(port: Any) -> int:
    if not 0 <= int(port or 0) < 2**16:
        raise OverflowError("port must be 0-65535.")
    return int(port or 0)


def getaddrinfo(host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0) -> list[Any]:
    name = os.fsdecode(host or "localhost")
    try:
        addresses = [_Resolved(address) for address in call(net.resolve, name, _port(port))]
    except OSError:
        raise _socket.gaierror(_socket.EAI_NONAME, "Name or service not known") from None
    found = []
    for address in addresses:
        address.name = name
        kind, rest = (_socket.AF_INET6, (0, 0)) if ":" in address else (_socket.AF_INET, ())
        if family in (0, kind):
            found.append((kind, type or _socket.SOCK_STREAM, _socket.IPPROTO_TCP, "", (address, _port(port), *rest)))
    if not found:
        raise _socket.gaierror(_socket.EAI_NONAME, "Address family for hostname not supported")
    return found


def gethostbyaddr(name: str) -> tuple[str, list[str], list[str]]:
    rows = [line.split() for line in identity.getent("hosts", "--", name)]
    if not rows:
        raise _socket.herror(1, "Unknown host")
    return rows[0][1], rows[0][2:], [row[0] for row in rows]


def _select(reading: Iterable[Any], writing: Iterable[Any], _: Any, timeout: float | None = None) -> Any:
    """All but a socket's input is always ready."""
    reading, writing, start = list(reading), list(writing), time.monotonic()
    while True:
        ready = [
            each for each in reading if not isinstance(opened := descriptors.get(each), Socket) or opened.has_input()
        ]
        if ready or writing or (timeout is not None and time.monotonic() - start >= timeout):
            return ready, writing, []
        time.sleep(0.005)


def install() -> None:
    vars(_socket).update(socket=Socket, SocketType=Socket, AF_UNIX=_UNIX, has_ipv6=False)
    vars(_socket).update(getaddrinfo=getaddrinfo, gethostbyaddr=gethostbyaddr, gethostname=lambda: os.uname().nodename)
    vars(_socket).update(gethostbyname=lambda name: str(getaddrinfo(name, 0, _socket.AF_INET)[0][4][0]))
    for name in ("gethostbyname_ex", "getnameinfo", "getservbyname", "getservbyport", "getprotobyname", "dup"):
        vars(_socket)[name] = _refusal(name)
    vars(select).update(select=_select)
    del vars(select)["poll"]

    from drover_system import tls

    sys.modules["ssl"] = tls


def _refusal(name: str) -> Any:
    def refuse(*_arguments: object) -> None:
        raise NotImplementedError(f"socket.{name} is not supported in drover's sandbox")

    return refuse

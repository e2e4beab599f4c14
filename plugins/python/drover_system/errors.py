"""Linux's errno values, and calls to the host that fail as system calls do."""

import errno
import gc
import os
from collections.abc import Callable
from typing import Any

from componentize_py_types import Err
from drover_wit.imports.types import ErrorKind, OsError

from drover_system import state

# From 1 up. A dash is a number that isn't used.
_NAMES = """
    PERM NOENT SRCH INTR IO NXIO 2BIG NOEXEC BADF CHILD AGAIN NOMEM ACCES FAULT NOTBLK BUSY EXIST XDEV NODEV NOTDIR
    ISDIR INVAL NFILE MFILE NOTTY TXTBSY FBIG NOSPC SPIPE ROFS MLINK PIPE DOM RANGE DEADLK NAMETOOLONG NOLCK NOSYS
    NOTEMPTY LOOP - NOMSG IDRM CHRNG L2NSYNC L3HLT L3RST LNRNG UNATCH NOCSI L2HLT BADE BADR XFULL NOANO BADRQC BADSLT -
    BFONT NOSTR NODATA TIME NOSR NONET NOPKG REMOTE NOLINK ADV SRMNT COMM PROTO MULTIHOP DOTDOT BADMSG OVERFLOW NOTUNIQ
    BADFD REMCHG LIBACC LIBBAD LIBSCN LIBMAX LIBEXEC ILSEQ RESTART STRPIPE USERS NOTSOCK DESTADDRREQ MSGSIZE PROTOTYPE
    NOPROTOOPT PROTONOSUPPORT SOCKTNOSUPPORT NOTSUP PFNOSUPPORT AFNOSUPPORT ADDRINUSE ADDRNOTAVAIL NETDOWN NETUNREACH
    NETRESET CONNABORTED CONNRESET NOBUFS ISCONN NOTCONN SHUTDOWN TOOMANYREFS TIMEDOUT CONNREFUSED HOSTDOWN HOSTUNREACH
    ALREADY INPROGRESS STALE UCLEAN NOTNAM NAVAIL ISNAM REMOTEIO DQUOT NOMEDIUM MEDIUMTYPE CANCELED NOKEY
"""
_NUMBERS = {f"E{name}": number for number, name in enumerate(_NAMES.split(), 1) if name != "-"}
_SYNONYMS = {"EWOULDBLOCK": "EAGAIN", "EOPNOTSUPP": "ENOTSUP", "EDEADLOCK": "EDEADLK"}

# For what the host refuses by itself, which has no number.
_KINDS = {
    ErrorKind.NOT_FOUND: "ENOENT",
    ErrorKind.PERMISSION_DENIED: "EACCES",
    ErrorKind.INVALID_INPUT: "EINVAL",
    ErrorKind.UNSUPPORTED: "ENOTSUP",
    ErrorKind.TIMED_OUT: "ETIMEDOUT",
}

_TO_HOST = {0xDC00 + byte: 0x10FF00 + byte for byte in range(0x80, 0x100)}
_FROM_HOST = {theirs: ours for ours, theirs in _TO_HOST.items()}


class RefusedError(PermissionError):
    """The plugin may not ask what a file is."""


def install() -> None:
    # `OSError(2, ...)` picks its subclass from a table that only the collector can reach.
    tables = (found for found in gc.get_objects() if type(found) is dict)
    classes = next(table for table in tables if table.get(errno.ENOENT) is FileNotFoundError)
    old = {number: getattr(errno, name) for name, number in _NUMBERS.items() if hasattr(errno, name)}
    texts = {number: os.strerror(wasi) for number, wasi in old.items()}
    renumbered = {number: classes[wasi] for number, wasi in old.items() if wasi in classes}
    classes.clear()
    classes.update(renumbered)
    vars(errno).update(_NUMBERS, **{name: _NUMBERS[other] for name, other in _SYNONYMS.items()})
    vars(errno)["errorcode"] = {number: name for name, number in _NUMBERS.items()}
    vars(os)["strerror"] = lambda number: texts.get(number, f"Unknown error {number}")


def failure(number: int, *names: object) -> OSError:
    return OSError(number, os.strerror(number), *names)


def unsupported(what: str) -> OSError:
    return OSError(errno.ENOTSUP, f"{what} is not supported in drover's sandbox")


def call[T](function: Callable[..., T], *arguments: Any, names: tuple[object, ...] = ()) -> T:
    """`names` are the files for the error to name."""
    if not state.is_running:
        raise failure(errno.ENOENT, *names[:1])
    try:
        return function(*arguments)
    except Err as error:
        cause: OsError = error.value
    kind = RefusedError if cause.kind is ErrorKind.PERMISSION_DENIED and not cause.errno else OSError
    number = cause.errno or _NUMBERS[_KINDS.get(cause.kind, "EIO")]
    shown = [os.fspath(name) if isinstance(name, os.PathLike) else name for name in names]
    raise kind(number, cause.message, *shown[:1], *([None, shown[1]] if shown[1:] else []))


def to_host(name: Any) -> str:
    """A path or another name, as the contract's `os-string`."""
    text = os.fsdecode(name)
    if "\0" in text:
        raise ValueError("embedded null byte")
    if not text.isascii():
        text = text.translate(_TO_HOST)
        text.encode()
    return text


def from_host(text: str) -> str:
    return text if text.isascii() else text.translate(_FROM_HOST)

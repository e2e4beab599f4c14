"""What every call to the host needs. The bindings trap on an argument of the wrong type, so each is checked first."""

import errno
import math
import operator
import os
from collections.abc import Buffer, Callable, Iterable, Mapping
from dataclasses import fields
from enum import Enum
from typing import Any

from componentize_py_types import Err
from drover_wit.imports.types import ErrorKind, Failure, OsError

from drover._errors import Error

type Path = str | os.PathLike[str]
type Pairs = Mapping[str, str] | Iterable[tuple[str, str]]

# The `errno` module has WASI's numbers, which are not the system's.
_ERRNO = {
    ErrorKind.NOT_FOUND: errno.ENOENT,
    ErrorKind.PERMISSION_DENIED: errno.EACCES,
    ErrorKind.ALREADY_EXISTS: errno.EEXIST,
    ErrorKind.NOT_A_DIRECTORY: errno.ENOTDIR,
    ErrorKind.IS_A_DIRECTORY: errno.EISDIR,
    ErrorKind.DIRECTORY_NOT_EMPTY: errno.ENOTEMPTY,
    ErrorKind.CROSSES_DEVICES: errno.EXDEV,
    ErrorKind.BUSY: errno.EBUSY,
    ErrorKind.READ_ONLY_FILESYSTEM: errno.EROFS,
    ErrorKind.STORAGE_FULL: errno.ENOSPC,
    ErrorKind.LINK_LOOP: errno.ELOOP,
    ErrorKind.INVALID_INPUT: errno.EINVAL,
    ErrorKind.UNSUPPORTED: errno.ENOTSUP,
    ErrorKind.CONNECTION_REFUSED: errno.ECONNREFUSED,
    ErrorKind.TIMED_OUT: errno.ETIMEDOUT,
}


def call[*Arguments, T](
    subject: str, function: Callable[[*Arguments], T], *arguments: *Arguments, second: str | None = None
) -> T:
    """Calls the host, and raises its error as Python's own. An `OSError` names the subject."""
    try:
        return function(*arguments)
    except Err as error:
        cause: Failure | OsError = error.value
    if isinstance(cause, Failure):
        raise Error(cause.message, hint=cause.hint)
    os_error = OSError(_ERRNO.get(cause.kind), cause.message, subject, None, second)
    vars(os_error)["system_errno"] = cause.errno
    raise os_error


def call_on[*Arguments, T](where: Path, function: Callable[[str, *Arguments], T], *arguments: *Arguments) -> T:
    """The same, for a function that takes a path first."""
    name = path(where)
    return call(name, function, name, *arguments)


def text(value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected str, not {type(value).__name__}")
    value.encode()  # Refuses a lone surrogate.
    return value


def path(value: Path) -> str:
    return text(os.fspath(value))


def data(value: str | Buffer) -> bytes:
    return value.encode() if isinstance(value, str) else bytes(memoryview(value))


def pairs(value: Pairs) -> list[tuple[str, str]]:
    items = value.items() if isinstance(value, Mapping) else value
    return [(text(name), text(content)) for name, content in items]


def unsigned(value: int, bits: int = 32) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise OverflowError(f"{number} is not from 0 to {(1 << bits) - 1}")
    return number


def optional_id(value: int | None) -> int | None:
    return None if value is None else unsigned(value)


def milliseconds(seconds: float) -> int:
    if not seconds > 0:
        raise ValueError(f"a timeout must be above 0, not {seconds}")
    return unsigned(math.ceil(seconds * 1000))


def word(case: Enum) -> Any:
    """An enum's case as the author sees it."""
    return case.name.lower()


def case[E: Enum](cases: type[E], name: str) -> E:
    for found in cases:
        if word(found) == name:
            return found
    raise ValueError(f"{name!r} is not one of {', '.join(map(word, cases))}")


def adopt[T](public: type[T], record: object, **others: object) -> T:
    """Copies a record of the bindings into the SDK's dataclass with the same fields."""
    names = [field.name for field in fields(public) if field.name not in others]  # type: ignore[arg-type]
    return public(**{name: getattr(record, name) for name in names}, **others)

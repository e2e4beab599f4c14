"""`open`, and temporary files."""

import builtins
import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from drover_wit.imports import fs

from drover_system import descriptors, state
from drover_system.errors import call, failure

_LOCK_SHARED, _LOCK_EXCLUSIVE, _LOCK_AT_ONCE, _UNLOCK = 1, 2, 4, 8


class File(io.RawIOBase):
    _owns = False

    def __init__(
        self, file: Any, mode: str = "r", closefd: bool = True, opener: Callable[[Any, int], int] | None = None
    ) -> None:
        manner = mode.replace("b", "").replace("+", "")
        extra = {"r": 0, "w": os.O_CREAT | os.O_TRUNC, "a": os.O_CREAT | os.O_APPEND, "x": os.O_CREAT | os.O_EXCL}
        if manner not in extra:
            raise ValueError(f"invalid mode: {mode!r}")
        self._reads, self._writes = manner == "r" or "+" in mode, manner != "r" or "+" in mode
        flags = extra[manner] | (os.O_RDWR if "+" in mode else os.O_WRONLY if self._writes else os.O_RDONLY)
        self.name = file if isinstance(file, int) else os.fspath(file)
        self.mode = f"{manner}b{'+' * ('+' in mode)}"
        open_path = opener or (lambda path, flags: os.open(path, flags, 0o666))
        self._number: int = file if isinstance(file, int) else open_path(self.name, flags)
        self._opened, self._owns = descriptors.get(self._number), closefd
        if self._opened.status().is_directory():
            self.close()
            raise failure(errno.EISDIR, self.name)
        if manner == "a":
            self.seek(0, os.SEEK_END)

    def readable(self) -> bool:
        return self._reads

    def writable(self) -> bool:
        return self._writes

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def readinto(self, buffer: Any) -> int:
        data = descriptors.get(self._number).read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: os.read(self._number, 1 << 20), b""))

    def write(self, data: Any) -> int:
        return os.write(self._number, data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return os.lseek(self._number, offset, whence)

    def truncate(self, size: int | None = None) -> int:
        size = self.tell() if size is None else size
        descriptors.get(self._number).truncate(size)
        return size

    def close(self) -> None:
        owned, self._owns = self._owns, False
        super().close()
        if owned:
            os.close(self._number)


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable[[Any, int], int] | None = None,
) -> Any:
    if "b" in mode and (encoding or errors or newline or "t" in mode):
        raise ValueError("binary mode takes no encoding, errors or newline")
    raw = File(file, mode.replace("t", ""), closefd, opener)
    if buffering == 0 and "b" in mode:
        return raw
    buffered: Any = io.BufferedRandom if "+" in mode else io.BufferedWriter if raw.writable() else io.BufferedReader
    stream = buffered(raw, buffering if buffering > 1 else 1 << 16)
    if "b" in mode:
        return stream
    text = io.TextIOWrapper(
        stream, "utf-8" if encoding in (None, "locale") else encoding, errors, newline, buffering == 1
    )
    vars(text)["mode"] = mode
    return text


def flock(descriptor: Any, operation: int) -> None:
    kinds = {_LOCK_SHARED: fs.Lock.SHARED, _LOCK_EXCLUSIVE: fs.Lock.EXCLUSIVE, _UNLOCK: fs.Lock.NONE}
    while not call(descriptors.handle(descriptor).try_lock, kinds[operation & ~_LOCK_AT_ONCE]):
        if operation & _LOCK_AT_ONCE:
            raise failure(errno.EAGAIN)
        time.sleep(0.05)


def scratch() -> str:
    state.scratch = state.scratch or call(fs.scratch_directory)
    return state.scratch


def _random_names() -> Iterator[str]:
    """`drover plugin grant --from-audit` knows by their start that these differ in each run."""
    while True:
        yield f"drover_{os.urandom(5).hex()}"


def install() -> None:
    descriptors.install()
    vars(builtins).update(open=open)
    vars(io).update(open=open, FileIO=File, open_code=lambda path: open(path, "rb"))
    locks = sys.modules["fcntl"] = ModuleType("fcntl")
    vars(locks).update(
        flock=flock, LOCK_SH=_LOCK_SHARED, LOCK_EX=_LOCK_EXCLUSIVE, LOCK_NB=_LOCK_AT_ONCE, LOCK_UN=_UNLOCK
    )

    import tempfile

    vars(tempfile).update(_get_default_tempdir=scratch, _get_candidate_names=_random_names)

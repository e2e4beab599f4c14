"""File descriptors, and the functions of `os` that take one."""

import errno
import io
import itertools
import os
import sys
from typing import Any

from drover_wit.imports import fs

from drover_system import paths, sources, state
from drover_system.errors import call, failure, unsupported
from drover_system.status import Status

FLAGS = {
    "O_RDONLY": 0,
    "O_WRONLY": 1,
    "O_RDWR": 2,
    "O_ACCMODE": 3,
    "O_CREAT": 0o100,
    "O_EXCL": 0o200,
    "O_NOCTTY": 0o400,
    "O_TRUNC": 0o1000,
    "O_APPEND": 0o2000,
    "O_NONBLOCK": 0o4000,
    "O_DIRECTORY": 0o200000,
    "O_NOFOLLOW": 0o400000,
    "O_CLOEXEC": 0o2000000,
}
_MOST_READ = 1 << 20


class HostFile:
    """The host seeks only from the start, so the position is kept here."""

    def __init__(self, handle: fs.File, appends: bool) -> None:
        self.handle, self._appends, self._position = handle, appends, 0

    def read(self, count: int) -> bytes:
        data = call(self.handle.read, min(count, _MOST_READ))
        self._position += len(data)
        return data

    def write(self, data: bytes) -> int:
        call(self.handle.write, data)
        self._position = self.status().st_size if self._appends else self._position + len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        base = self.status().st_size if whence == os.SEEK_END else self._position if whence == os.SEEK_CUR else 0
        if base + offset < 0:
            raise failure(errno.EINVAL)
        if base + offset != self._position:
            call(self.handle.seek, base + offset)
        self._position = base + offset
        return self._position

    def truncate(self, size: int) -> None:
        call(self.handle.set_size, size)

    def status(self) -> Status:
        return Status.of(call(self.handle.metadata))

    def close(self) -> None:
        self.handle.__exit__(None, None, None)


class MemoryFile(io.BytesIO):
    def status(self) -> Status:
        return Status.in_memory(fs.FileKind.REGULAR, len(self.getvalue()))


class Void(MemoryFile):
    def write(self, data: Any) -> int:
        return len(data)


class Noise(MemoryFile):
    def read(self, size: int | None = 0, /) -> bytes:
        return os.urandom(size or 0)


class Standard(MemoryFile):
    """Whatever `sys.stdout` or `sys.stderr` is at the time."""

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, data: Any) -> int:
        getattr(sys, self._name).write(bytes(data).decode(errors="replace"))
        return len(data)


table: dict[int, Any] = {0: Void(), 1: Standard("stdout"), 2: Standard("stderr")}
_numbers = itertools.count(100)


def keep(opened: Any) -> int:
    number = next(_numbers)
    table[number] = opened
    return number


def get(descriptor: Any) -> Any:
    number = descriptor if isinstance(descriptor, int) else descriptor.fileno()
    if number not in table:
        raise failure(errno.EBADF)
    return table[number]


def handle(descriptor: Any) -> fs.File:
    opened = get(descriptor)
    if not isinstance(opened, HostFile):
        raise unsupported("that, on anything but a file,")
    return opened.handle


def _in_memory(path: Any, name: str, flags: int) -> MemoryFile | None:
    if name in ("/dev/null", "/dev/urandom"):
        return Void() if name == "/dev/null" else Noise()
    source = sources.name_of(name)
    if source is None:
        return None
    if flags & FLAGS["O_ACCMODE"] or not sources.has_file(source):
        raise failure(errno.EROFS if flags & FLAGS["O_ACCMODE"] else errno.ENOENT, path)
    return MemoryFile(sources.read(source) or b"")


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    name = paths.locate(path, dir_fd)
    if (special := _in_memory(path, name, flags)) is not None:
        return keep(special)
    if flags & ~sum(set(FLAGS.values()) - {1, 2}):
        raise unsupported(f"the flag {flags & ~sum(set(FLAGS.values()) - {1, 2}):#o} of open")
    wanted = [fs.OpenFlags.READ, fs.OpenFlags.WRITE, fs.OpenFlags.READ | fs.OpenFlags.WRITE][flags & os.O_ACCMODE]
    for bit, flag in (("CREAT", "CREATE"), ("EXCL", "EXCLUSIVE"), ("TRUNC", "TRUNCATE"), ("APPEND", "APPEND")):
        if flags & FLAGS[f"O_{bit}"]:
            wanted |= fs.OpenFlags[flag]
    if flags & os.O_NOFOLLOW and not flags & os.O_EXCL and os.path.islink(path):
        raise failure(errno.ELOOP, path)
    if flags & os.O_DIRECTORY and not paths.stat(path).is_directory():
        raise failure(errno.ENOTDIR, path)
    if wanted != fs.OpenFlags.READ:
        paths.note_change(name)
    needs_mode = state.umask is not None and flags & os.O_CREAT and not os.path.exists(path)
    mode &= 0o7777 & ~(state.umask or 0)
    opened = call(fs.open, name, wanted, mode, names=(path,))
    if needs_mode:
        call(opened.set_mode, mode)
    return keep(HostFile(opened, bool(flags & os.O_APPEND)))


def close(descriptor: int) -> None:
    opened = get(descriptor)
    del table[descriptor]
    if not any(other is opened for other in table.values()):
        opened.close()


def truncate(path: Any, length: int) -> None:
    descriptor = os.dup(path) if isinstance(path, int) else open(path, os.O_WRONLY)
    try:
        get(descriptor).truncate(length)
    finally:
        close(descriptor)


def fchown(descriptor: int, uid: int, gid: int) -> None:
    call(handle(descriptor).set_owner, paths.optional_id(uid), paths.optional_id(gid))


def install() -> None:
    vars(os).update(FLAGS, open=open, close=close, truncate=truncate, ftruncate=truncate, fchown=fchown)
    vars(os).update(
        read=lambda descriptor, count: get(descriptor).read(count),
        write=lambda descriptor, data: get(descriptor).write(bytes(data)),
        lseek=lambda descriptor, offset, whence: get(descriptor).seek(offset, whence),
        fstat=lambda descriptor: get(descriptor).status(),
        fsync=lambda descriptor: call(handle(descriptor).sync),
        fdatasync=lambda descriptor: call(handle(descriptor).sync),
        fchmod=lambda descriptor, mode: call(handle(descriptor).set_mode, mode & 0o7777),
        dup=lambda descriptor: keep(get(descriptor)),
        isatty=lambda descriptor: False,
    )

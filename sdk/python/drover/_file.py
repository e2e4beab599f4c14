"""An open file, and what the system knows of one."""

import errno
import os
from collections.abc import Buffer
from dataclasses import dataclass
from typing import Literal

from drover_wit.imports import clock, fs

from drover import _host
from drover._stream import Stream

type Kind = Literal["regular", "directory", "symlink", "block_device", "character_device", "fifo", "socket"]


@dataclass(frozen=True, kw_only=True, slots=True)
class Metadata:
    kind: Kind
    mode: int
    """The permission bits, with setuid, setgid and sticky."""
    uid: int
    gid: int
    size: int
    inode: int
    device: int
    special_device: int
    """The device that a device file stands for."""
    link_count: int
    blocks: int
    block_size: int
    accessed_ns: int
    """Times are in nanoseconds since 1970 began in UTC."""
    modified_ns: int
    status_changed_ns: int


def to_metadata(record: fs.Metadata) -> Metadata:
    return _host.adopt(
        Metadata,
        record,
        kind=_host.word(record.kind),
        accessed_ns=_nanoseconds(record.accessed),
        modified_ns=_nanoseconds(record.modified),
        status_changed_ns=_nanoseconds(record.status_changed),
    )


def _nanoseconds(instant: clock.Instant) -> int:
    return instant.seconds * 10**9 + instant.nanoseconds


class File(Stream[fs.File]):
    """A binary file with no buffer. `io.BufferedReader` and `io.TextIOWrapper` can wrap it."""

    def __init__(self, resource: fs.File, name: str, flags: fs.OpenFlags) -> None:
        super().__init__(resource, name)
        self._flags = flags
        # The host can't be asked for it. None stands for the end, wherever that is by now.
        self._position: int | None = None if fs.OpenFlags.APPEND in flags else 0
        if fs.OpenFlags.APPEND in flags and self.readable():
            self.seek(0, os.SEEK_END)

    def readable(self) -> bool:
        return fs.OpenFlags.READ in self._flags

    def writable(self) -> bool:
        return fs.OpenFlags.WRITE in self._flags

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer, /) -> int:
        start = self.tell()
        count = super().readinto(buffer)
        self._position = start + count
        return count

    def write(self, buffer: Buffer, /) -> int:
        count = super().write(buffer)
        self._position = None if fs.OpenFlags.APPEND in self._flags else self.tell() + count
        return count

    def tell(self) -> int:
        return self.stat().size if self._position is None else self._position

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        if whence == os.SEEK_CUR:
            offset += self.tell()
        elif whence == os.SEEK_END:
            offset += self.stat().size
        elif whence != os.SEEK_SET:
            raise ValueError(f"whence must be 0, 1 or 2, not {whence}")
        if offset < 0:
            raise OSError(errno.EINVAL, "Invalid argument", self.name)
        _host.call(self.name, self._resource.seek, _host.unsigned(offset, 64))
        self._position = offset
        return offset

    def stat(self) -> Metadata:
        return to_metadata(_host.call(self.name, self._resource.metadata))

    def set_mode(self, mode: int) -> None:
        _host.call(self.name, self._resource.set_mode, _host.unsigned(mode))

    def set_owner(self, *, uid: int | None = None, gid: int | None = None) -> None:
        _host.call(self.name, self._resource.set_owner, _host.optional_id(uid), _host.optional_id(gid))

    def sync(self) -> None:
        """Waits until the contents are on the disk."""
        _host.call(self.name, self._resource.sync)

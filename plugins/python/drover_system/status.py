"""What `os.stat` gives."""

import stat
from typing import Self

from drover_wit.imports import clock, fs

KINDS = {
    fs.FileKind.REGULAR: 0o100000,
    fs.FileKind.DIRECTORY: 0o040000,
    fs.FileKind.SYMLINK: 0o120000,
    fs.FileKind.BLOCK_DEVICE: 0o060000,
    fs.FileKind.CHARACTER_DEVICE: 0o020000,
    fs.FileKind.FIFO: 0o010000,
    fs.FileKind.SOCKET: 0o140000,
}
_FIELDS = ("mode", "ino", "dev", "nlink", "uid", "gid", "size")
_TIMES = ("atime", "mtime", "ctime")


class Status(tuple[int, ...]):
    st_mode: int
    st_size: int
    st_ino: int

    @classmethod
    def of(cls, found: fs.Metadata) -> Self:
        times = (found.accessed, found.modified, found.status_changed)
        mode = KINDS[found.kind] | found.mode
        fields = (mode, found.inode, found.device, found.link_count, found.uid, found.gid, found.size)
        status = cls((*fields, *(time.seconds for time in times)))
        named: dict[str, float] = dict(zip(_FIELDS, fields, strict=True))
        named.update(rdev=found.special_device, blocks=found.blocks, blksize=found.block_size)
        for name, time in zip(_TIMES, times, strict=True):
            named[name] = time.seconds + time.nanoseconds * 1e-9
            named[f"{name}_ns"] = time.seconds * 10**9 + time.nanoseconds
        vars(status).update({f"st_{name}": value for name, value in named.items()})
        return status

    @classmethod
    def in_memory(cls, kind: fs.FileKind, size: int = 0) -> Self:
        never = clock.Instant(0, 0)
        return cls.of(fs.Metadata(kind, 0o555, 0, 0, size, 0, 0, 0, 1, 0, 4096, never, never, never))

    def is_directory(self) -> bool:
        return stat.S_ISDIR(self.st_mode)

"""The files of the machine that the plugin runs on. Failures are `OSError`s.

A `mode` is for what a function creates, less the umask. By default only the owner has access. Text is written as
UTF-8, and line ends are never translated.
"""

import operator
from collections.abc import Buffer
from dataclasses import dataclass
from typing import Literal

from drover_wit.imports import clock as _clock
from drover_wit.imports import fs as _fs

from drover import _host
from drover._file import File as File
from drover._file import Kind as Kind
from drover._file import Metadata as Metadata
from drover._file import to_metadata as _to_metadata

_Flags = _fs.OpenFlags
_OPENINGS = {
    "r": _Flags.READ,
    "w": _Flags.WRITE | _Flags.CREATE | _Flags.TRUNCATE,
    "x": _Flags.WRITE | _Flags.CREATE | _Flags.EXCLUSIVE,
    "a": _Flags.WRITE | _Flags.CREATE | _Flags.APPEND,
}
_FLAGS = {f"{letter}b": flags for letter, flags in _OPENINGS.items()}
_FLAGS |= {f"{letter}+b": flags | _Flags.READ | _Flags.WRITE for letter, flags in _OPENINGS.items()}


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    name: str
    kind: Kind


@dataclass(frozen=True, kw_only=True, slots=True)
class Usage:
    """Sizes are in blocks of `block_size` bytes."""

    block_size: int
    blocks: int
    available_blocks: int
    inodes: int
    available_inodes: int


def open(
    path: _host.Path,
    how: Literal["rb", "wb", "xb", "ab", "r+b", "w+b", "x+b", "a+b"] = "rb",
    *,
    mode: int = 0o600,
) -> File:
    if how not in _FLAGS:
        raise ValueError(f"{how!r} is not one of {', '.join(_FLAGS)}")
    return File(_host.call_on(path, _fs.open, _FLAGS[how], _host.unsigned(mode)), _host.path(path), _FLAGS[how])


def read_bytes(path: _host.Path) -> bytes:
    with open(path) as file:
        return file.readall()


def read_text(path: _host.Path, encoding: str = "utf-8", errors: str = "strict") -> str:
    return read_bytes(path).decode(encoding, errors)


def write(path: _host.Path, contents: str | Buffer, *, mode: int = 0o600) -> None:
    """Writes in place, so a reader may see a part. `replace` is safer."""
    data = _host.data(contents)
    with open(path, "wb", mode=mode) as file:
        file.write(data)


def replace(path: _host.Path, contents: str | Buffer, *, mode: int = 0o600) -> None:
    """Gives a file new contents, all at once or not at all. An old file keeps its mode, owner and attributes."""
    _host.call_on(path, _fs.replace, _host.data(contents), _host.unsigned(mode))


def stat(path: _host.Path, *, follow_symlinks: bool = True) -> Metadata:
    return _to_metadata(_host.call_on(path, _fs.stat, _links(follow_symlinks)))


def exists(path: _host.Path, *, follow_symlinks: bool = True) -> bool:
    """Raises an error where it can't tell, as in a folder that it may not enter."""
    try:
        stat(path, follow_symlinks=follow_symlinks)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def can_access(path: _host.Path, *, read: bool = False, write: bool = False, execute: bool = False) -> bool:
    access = _fs.Access(0)
    for wanted, flag in (read, _fs.Access.READ), (write, _fs.Access.WRITE), (execute, _fs.Access.EXECUTE):
        if wanted:
            access |= flag
    return _fs.can_access(_host.path(path), access)


def list_directory(path: _host.Path) -> list[Entry]:
    """Sorted by name, and without `.` and `..`."""
    entries = sorted(_host.call_on(path, _fs.list_directory), key=lambda entry: entry.name)
    return [Entry(name=entry.name, kind=_host.word(entry.kind)) for entry in entries]


def read_link(path: _host.Path) -> str:
    return _host.call_on(path, _fs.read_link)


def real_path(path: _host.Path) -> str:
    """The absolute path with every link resolved. What doesn't exist is kept as it is written."""
    return _host.call_on(path, _fs.real_path)


def file_system_usage(path: _host.Path) -> Usage:
    return _host.adopt(Usage, _host.call_on(path, _fs.file_system_usage))


def create_directory(path: _host.Path, *, mode: int = 0o700) -> None:
    _host.call_on(path, _fs.create_directory, _host.unsigned(mode))


def remove_directory(path: _host.Path) -> None:
    """The directory must be empty."""
    _host.call_on(path, _fs.remove_directory)


def remove_file(path: _host.Path) -> None:
    _host.call_on(path, _fs.remove_file)


def rename(old: _host.Path, new: _host.Path) -> None:
    """Atomic, and replaces what is there."""
    old, new = _host.path(old), _host.path(new)
    _host.call(old, _fs.rename, old, new, second=new)


def create_symlink(text: _host.Path, path: _host.Path) -> None:
    text, path = _host.path(text), _host.path(path)
    _host.call(path, _fs.create_symlink, text, path)


def create_hard_link(existing: _host.Path, path: _host.Path) -> None:
    existing, path = _host.path(existing), _host.path(path)
    _host.call(existing, _fs.create_hard_link, existing, path, second=path)


def set_mode(path: _host.Path, mode: int) -> None:
    """Follows a link."""
    _host.call_on(path, _fs.set_mode, _host.unsigned(mode))


def set_owner(
    path: _host.Path, *, uid: int | None = None, gid: int | None = None, follow_symlinks: bool = True
) -> None:
    _host.call_on(path, _fs.set_owner, _host.optional_id(uid), _host.optional_id(gid), _links(follow_symlinks))


def set_times(
    path: _host.Path, *, accessed_ns: int | None = None, modified_ns: int | None = None, follow_symlinks: bool = True
) -> None:
    """In nanoseconds since 1970 began in UTC. One that is None stays as it is."""
    _host.call_on(path, _fs.set_times, _instant(accessed_ns), _instant(modified_ns), _links(follow_symlinks))


def inode_flags(path: _host.Path) -> int:
    """Linux's inode flags, which `lsattr` shows."""
    return _host.call_on(path, _fs.inode_flags)


def set_inode_flags(path: _host.Path, flags: int) -> None:
    _host.call_on(path, _fs.set_inode_flags, _host.unsigned(flags))


def list_extended_attributes(path: _host.Path, *, follow_symlinks: bool = True) -> list[str]:
    return _host.call_on(path, _fs.list_extended_attributes, _links(follow_symlinks))


def get_extended_attribute(path: _host.Path, name: str, *, follow_symlinks: bool = True) -> bytes:
    return _host.call_on(path, _fs.get_extended_attribute, _host.text(name), _links(follow_symlinks))


def set_extended_attribute(path: _host.Path, name: str, content: str | Buffer, *, follow_symlinks: bool = True) -> None:
    _host.call_on(path, _fs.set_extended_attribute, _host.text(name), _host.data(content), _links(follow_symlinks))


def scratch_directory() -> str:
    """A private directory, which the host removes with all that it holds when the call ends."""
    return _host.call("the scratch directory", _fs.scratch_directory)


def temporary_path(beside: _host.Path) -> str:
    """A hidden name at which to prepare what will be renamed over a path. The host removes what is left there."""
    return _host.call_on(beside, _fs.temporary_path)


def backup_path(of: _host.Path) -> str:
    """A dated name beside a path, which the plugin may write too."""
    return _host.call_on(of, _fs.backup_path)


def _links(follow: bool) -> _fs.Links:
    return _fs.Links.FOLLOW if follow else _fs.Links.NO_FOLLOW


def _instant(nanoseconds: int | None) -> _clock.Instant | None:
    if nanoseconds is None:
        return None
    seconds, rest = divmod(operator.index(nanoseconds), 10**9)
    if seconds.bit_length() > 63:
        raise OverflowError("the time is out of range")
    return _clock.Instant(seconds, rest)

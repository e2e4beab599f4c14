"""The functions of `os` that take a path."""

import errno
import importlib
import os
import posixpath
import stat as modes
import sys
from collections import namedtuple
from collections.abc import Callable
from typing import Any

from drover_wit.imports import clock, fs

from drover_system import sources, state
from drover_system.errors import RefusedError, call, failure, from_host, to_host, unsupported
from drover_system.status import Status

Usage = namedtuple("Usage", "f_bsize f_frsize f_blocks f_bavail f_files f_favail")

_EXPORTED = """
    stat lstat access listdir readlink getcwd chdir statvfs mkdir rmdir remove rename symlink link chmod chown lchown
    utime listxattr getxattr setxattr
"""


def install() -> None:
    from drover_system.listing import Entry, Listing

    sys.modules["_stat"] = None  # type: ignore[assignment]
    importlib.reload(modes)
    vars(os).update({name: globals()[name] for name in _EXPORTED.split()}, unlink=remove, replace=rename)
    vars(os).update(stat_result=Status, scandir=Listing, DirEntry=Entry, getcwdb=lambda: os.fsencode(getcwd()))
    vars(os).update(major=lambda device: device >> 8 & 0xFFF, minor=lambda device: device & 0xFF | device >> 12 & ~0xFF)
    vars(os).update(supports_dir_fd=set(), supports_fd=set(), supports_effective_ids=set())
    vars(os).update(supports_follow_symlinks={stat, chown, utime, listxattr, getxattr, setxattr})


def locate(path: Any, dir_fd: int | None = None) -> str:
    if dir_fd is not None:
        raise NotImplementedError("dir_fd is not supported in drover's sandbox")
    state.catch_up()
    name = to_host(path)
    return posixpath.join(state.directory, name) if state.directory and name else name


def _links(follows: bool) -> fs.Links:
    return fs.Links.FOLLOW if follows else fs.Links.NO_FOLLOW


def _like(path: Any, name: str) -> Any:
    """Bytes for a path that was given as bytes."""
    return os.fsencode(from_host(name)) if isinstance(os.fspath(path), bytes) else from_host(name)


def _look[T](function: Callable[..., T], path: Any, *arguments: Any) -> T:
    try:
        return call(function, locate(path), *arguments, names=(path,))
    except RefusedError:
        # `os.path.exists` would take the refusal for a no. To read instead ends the call, with the grant to add.
        call(fs.open, locate(path), fs.OpenFlags.READ, 0)
        raise


def note_change(name: str) -> None:
    state.has_acted |= not (state.scratch and posixpath.normpath(name).startswith(state.scratch + "/"))


def _change(function: Callable[..., None], path: Any, *arguments: Any, dir_fd: int | None = None) -> None:
    note_change(locate(path, dir_fd))
    call(function, locate(path), *arguments, names=(path,))


def stat(path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> Any:
    if isinstance(path, int):
        return os.fstat(path)
    name = sources.name_of(locate(path, dir_fd))
    if name is None:
        return Status.of(_look(fs.stat, path, _links(follow_symlinks)))
    if name in sources.folders():
        return Status.in_memory(fs.FileKind.DIRECTORY)
    if not sources.has_file(name):
        raise failure(errno.ENOENT, path)
    return Status.in_memory(fs.FileKind.REGULAR, len(sources.read(name) or b""))


def lstat(path: Any, *, dir_fd: int | None = None) -> Any:
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def access(path: Any, mode: int, *, effective_ids: bool = False) -> bool:
    try:
        stat(path)
    except OSError:
        return False
    if sources.name_of(locate(path)) is not None:
        return not mode & os.W_OK
    bits = {os.R_OK: fs.Access.READ, os.W_OK: fs.Access.WRITE, os.X_OK: fs.Access.EXECUTE}
    return fs.can_access(locate(path), fs.Access(sum(flag.value for bit, flag in bits.items() if mode & bit)))


def listdir(path: Any = None) -> list[Any]:
    path = "." if path is None else path
    name = sources.name_of(locate(path))
    if name in sources.folders() and name is not None:
        return [_like(path, entry) for entry in sources.folders()[name]]
    return [_like(path, entry.name) for entry in call(fs.list_directory, locate(path), names=(path,))]


def readlink(path: Any) -> Any:
    return _like(path, _look(fs.read_link, path))


def getcwd() -> str:
    return from_host(state.directory or _look(fs.real_path, "."))


def chdir(path: Any) -> None:
    if not stat(path).is_directory():
        raise failure(errno.ENOTDIR, path)
    state.directory = _look(fs.real_path, path)


def statvfs(path: Any) -> Usage:
    usage = _look(fs.file_system_usage, path)
    size = usage.block_size
    return Usage(size, size, usage.blocks, usage.available_blocks, usage.inodes, usage.available_inodes)


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: int | None = None) -> None:
    # `makedirs(exist_ok=True)` on a folder that is there needs no right to write, even in check mode.
    try:
        call(fs.stat, locate(path, dir_fd), fs.Links.NO_FOLLOW)
    except OSError:
        _change(fs.create_directory, path, mode & ~(state.umask or 0))
    else:
        raise failure(errno.EEXIST, os.fspath(path))
    if state.umask is not None:
        chmod(path, mode & ~state.umask | stat(path).st_mode & modes.S_ISGID)


def rmdir(path: Any, *, dir_fd: int | None = None) -> None:
    _change(fs.remove_directory, path, dir_fd=dir_fd)


def remove(path: Any, *, dir_fd: int | None = None) -> None:
    _change(fs.remove_file, path, dir_fd=dir_fd)


def _between(function: Callable[[str, str], None], first: str, source: Any, destination: Any) -> None:
    note_change(locate(destination))
    call(function, first, locate(destination), names=(source, destination))


def rename(src: Any, dst: Any) -> None:
    note_change(locate(src))
    _between(fs.rename, locate(src), src, dst)


def symlink(src: Any, dst: Any, target_is_directory: bool = False) -> None:
    _between(fs.create_symlink, to_host(src), src, dst)


def link(src: Any, dst: Any) -> None:
    _between(fs.create_hard_link, locate(src), src, dst)


def chmod(path: Any, mode: int, *, follow_symlinks: bool = True) -> None:
    if isinstance(path, int):
        return os.fchmod(path, mode)
    if not follow_symlinks and posixpath.islink(path):
        raise NotImplementedError("chmod: follow_symlinks unavailable on this platform")
    return _change(fs.set_mode, path, mode & 0o7777)


def optional_id(number: int) -> int | None:
    if not -1 <= number < 2**32:
        raise OverflowError(f"{number} is no user's or group's id")
    return None if number == -1 else number


def chown(path: Any, uid: int, gid: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    if isinstance(path, int):
        return os.fchown(path, uid, gid)
    return _change(fs.set_owner, path, optional_id(uid), optional_id(gid), _links(follow_symlinks), dir_fd=dir_fd)


def lchown(path: Any, uid: int, gid: int) -> None:
    chown(path, uid, gid, follow_symlinks=False)


def utime(path: Any, times: Any = None, *, ns: Any = None, follow_symlinks: bool = True) -> None:
    ns = ns or (times and [int(time // 1) * 10**9 + int(time % 1 * 1e9) for time in times])
    instants = [clock.Instant(*divmod(time, 10**9)) for time in ns] if ns else [None, None]
    _change(fs.set_times, path, *instants, _links(follow_symlinks))


def listxattr(path: Any, *, follow_symlinks: bool = True) -> list[str]:
    return _look(fs.list_extended_attributes, path, _links(follow_symlinks))


def getxattr(path: Any, attribute: Any, *, follow_symlinks: bool = True) -> bytes:
    return _look(fs.get_extended_attribute, path, to_host(attribute), _links(follow_symlinks))


def setxattr(path: Any, attribute: Any, value: bytes, flags: int = 0, *, follow_symlinks: bool = True) -> None:
    if flags:
        raise unsupported("a flag of setxattr")
    _change(fs.set_extended_attribute, path, to_host(attribute), bytes(value), _links(follow_symlinks))

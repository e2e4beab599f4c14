"""`os.scandir`."""

import os
import posixpath
from collections.abc import Iterator
from typing import Any, Self


class Entry:
    def __init__(self, folder: Any, name: Any) -> None:
        self.name = name
        self.path = posixpath.join(folder, name)

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self.path).st_ino

    def is_symlink(self) -> bool:
        return posixpath.islink(self.path)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return (follow_symlinks or not self.is_symlink()) and posixpath.isdir(self.path)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return (follow_symlinks or not self.is_symlink()) and posixpath.isfile(self.path)

    def is_junction(self) -> bool:
        return False


class Listing(Iterator[Entry]):
    def __init__(self, path: Any = None) -> None:
        folder = "." if path is None else os.fspath(path)
        self._entries = iter([Entry(folder, name) for name in os.listdir(folder)])

    def __next__(self) -> Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())

"""Reading files that may be absent."""

from __future__ import annotations

import os
from typing import Any


def get_file_content(path: str, default: Any = None, strip: bool = True) -> Any:
    """Return the text of a file, or `default` if it is empty or can't be read."""
    try:
        with open(path, encoding="utf-8") as file:
            text = file.read()
    except (OSError, UnicodeError):
        return default
    return (text.strip() if strip else text) or default


def get_file_lines(path: str, strip: bool = True, line_sep: str | None = None) -> list[str]:
    text: str = get_file_content(path, "", strip)
    if not text or line_sep is None:
        return text.splitlines()
    return (text.rstrip(line_sep) if len(line_sep) == 1 else text).split(line_sep)


def get_mount_size(mountpoint: str) -> dict[str, int]:
    try:
        usage = os.statvfs(mountpoint)
    except OSError:
        return {}
    return {
        "size_total": usage.f_frsize * usage.f_blocks,
        "size_available": usage.f_frsize * usage.f_bavail,
        "block_size": usage.f_bsize,
        "block_total": usage.f_blocks,
        "block_available": usage.f_bavail,
        "block_used": usage.f_blocks - usage.f_bavail,
        "inode_total": usage.f_files,
        "inode_available": usage.f_favail,
        "inode_used": usage.f_files - usage.f_favail,
    }

"""Paths that the API picks by itself. The sandbox replaces these functions, so call them through this module."""

from __future__ import annotations

import os
import tempfile
import time


def sibling_path(dest: str) -> str:
    """Create an empty private file from which a rename to `dest` is atomic, and return its path."""
    descriptor, path = tempfile.mkstemp(prefix=".ansible_tmp", dir=os.path.dirname(dest) or ".")
    os.close(descriptor)
    return path


def backup_path(path: str) -> str:
    """Return the name for a backup of `path`, without creating it."""
    return f"{path}.{os.getpid()}.{time.strftime('%Y-%m-%d@%H:%M:%S')}~"


def selinux_enabled() -> bool:
    return os.path.exists("/sys/fs/selinux/enforce")

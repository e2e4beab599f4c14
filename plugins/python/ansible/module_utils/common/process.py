"""Finding programs."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable

_SYSTEM_FOLDERS = ("/sbin", "/usr/sbin", "/usr/local/sbin")


def get_bin_path(arg: str, opt_dirs: Iterable[str | None] | None = None, required: bool | None = None) -> str:
    """Search `opt_dirs`, `PATH` and the sbin folders. Not finding `arg` is a `ValueError`, whatever `required` says."""
    folders = [*(opt_dirs or ()), *os.environ.get("PATH", "").split(os.pathsep), *_SYSTEM_FOLDERS]
    search = os.pathsep.join(dict.fromkeys(os.fsdecode(folder) for folder in folders if folder))
    found = shutil.which(os.fsdecode(arg), path=search)
    if found is None:
        raise ValueError(f'Failed to find required executable "{arg}" in paths: {search}')
    return found

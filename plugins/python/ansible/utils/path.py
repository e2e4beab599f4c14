"""Paths on the controller."""

import os

from ansible.errors import AnsibleError


def unfrackpath(path: str | bytes, follow: bool = True, basedir: str | None = None) -> str:
    """An absolute path, with `~` and variables expanded."""
    expanded = os.path.expanduser(os.path.expandvars(os.fsdecode(path)))
    if basedir and not os.path.isabs(expanded):
        expanded = os.path.join(os.path.dirname(basedir) if os.path.isfile(basedir) else basedir, expanded)
    return os.path.realpath(expanded) if follow else os.path.abspath(expanded)


def makedirs_safe(path: str | bytes, mode: int | None = None) -> None:
    folder = unfrackpath(path)
    try:
        if not os.path.exists(folder):
            os.makedirs(folder, mode or 0o777, exist_ok=True)
    except OSError as error:
        raise AnsibleError(f"Unable to create local directories {folder!r}.") from error


def is_subpath(child: str, parent: str, real: bool = False) -> bool:
    child, parent = unfrackpath(child, follow=real), unfrackpath(parent, follow=real)
    return os.path.commonpath([child, parent]) == parent

"""What a result says about the file that it names."""

from __future__ import annotations

import errno
import grp
import os
import pwd
import stat
from collections.abc import Callable
from typing import Any

from ansible.module_utils import _paths

LABEL_ATTRIBUTE = "security.selinux"


def expanded(path: Any, expand: bool = True) -> str:
    text = os.fsdecode(path)
    return os.path.expanduser(os.path.expandvars(text)) if expand else text


def selinux_label(path: str) -> str | None:
    try:
        return os.getxattr(path, LABEL_ATTRIBUTE, follow_symlinks=False).rstrip(b"\0").decode()
    except OSError as error:
        if error.errno in (errno.ENODATA, errno.EOPNOTSUPP):
            return None
        raise


def _name(look_up: Callable[[int], Any], number: int) -> str:
    try:
        return str(look_up(number)[0])
    except KeyError:
        return str(number)


def _state(status: os.stat_result) -> str:
    if stat.S_ISLNK(status.st_mode):
        return "link"
    if stat.S_ISDIR(status.st_mode):
        return "directory"
    return "hard" if status.st_nlink > 1 else "file"


def path_info(path: object) -> dict[str, Any]:
    """Describe `path`, or say nothing if it is not the path of something that exists."""
    if not isinstance(path, (str, bytes)) or not os.path.exists(path):
        return {}
    status = os.lstat(path)
    info = {
        "uid": status.st_uid,
        "gid": status.st_gid,
        "owner": _name(pwd.getpwuid, status.st_uid),
        "group": _name(grp.getgrgid, status.st_gid),
        "mode": f"0{stat.S_IMODE(status.st_mode):03o}",
        "state": _state(status),
        "size": status.st_size,
    }
    if _paths.selinux_enabled() and (label := selinux_label(os.fsdecode(path))):
        info["secontext"] = label
    return info

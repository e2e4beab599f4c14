"""Helpers for modules that manage services."""

from __future__ import annotations

import glob
import os
from typing import Any, NoReturn

_SYSTEMD_MARKS = ("/run/systemd/system/", "/dev/.run/systemd/", "/dev/.systemd/")


def get_sysv_script(name: str) -> str:
    return os.path.join("/etc/init.d", name)


def sysv_exists(name: str) -> bool:
    return os.path.exists(get_sysv_script(name))


def sysv_is_enabled(name: str, runlevel: str | int | None = None) -> bool:
    folder = "/etc" if os.path.isdir("/etc/rc0.d") else "/etc/init.d"
    return bool(glob.glob(f"{folder}/rc{runlevel or '?'}.d/S??{glob.escape(name)}"))


def get_ps(module: Any, pattern: str) -> bool:
    status, listing, _ = module.run_command([module.get_bin_path("ps", required=True), "auxww"])
    return status == 0 and any(pattern in line for line in listing.splitlines())


def fail_if_missing(module: Any, found: object, service: str, msg: str = "") -> None:
    if not found:
        module.fail_json(msg=f"Could not find the requested service {service}: {msg}")


def is_systemd_managed(module: Any) -> bool:
    if not module.get_bin_path("systemctl"):
        return False
    if any(map(os.path.exists, _SYSTEMD_MARKS)):
        return True
    try:
        with open("/proc/1/comm") as name:
            return "systemd" in name.read()
    except OSError:
        return False


def daemonize(module: Any, cmd: str) -> NoReturn:
    raise NotImplementedError(f"drover can't start {cmd!r} as a daemon: daemonize needs fork")

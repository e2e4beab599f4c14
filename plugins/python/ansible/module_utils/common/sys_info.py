"""Which system a module runs on."""

from __future__ import annotations

import platform
from typing import Any

_RENAMED = {"Amzn": "Amazon", "Rhel": "Redhat"}


def _distro() -> Any:
    # Imported late: few modules ask, and every one imports this file.
    from ansible.module_utils import distro

    return distro


def get_distribution() -> str:
    name = str(_distro().id()).capitalize()
    if platform.system() == "Linux":
        return _RENAMED.get(name, name or "OtherLinux")
    return name


def get_distribution_version() -> str:
    distro = _distro()
    # These two give only the major version in os-release.
    if distro.id() == "debian":
        return str(distro.version(best=True))
    if distro.id() == "centos":
        return ".".join(distro.version(best=True).split(".")[:2])
    return str(distro.version())


def get_distribution_codename() -> str | None:
    if platform.system() != "Linux":
        return None
    release = _distro().os_release_info()
    codename: str | None = release.get("version_codename", release.get("ubuntu_codename"))
    return codename if codename is not None else _distro().codename() or None


def get_all_subclasses(cls: type[Any]) -> list[type[Any]]:
    return [found for child in cls.__subclasses__() for found in (child, *get_all_subclasses(child))]


def get_platform_subclass(cls: type[Any]) -> type[Any]:
    """Return the subclass whose `platform` and `distribution` fit this system best, or else `cls`."""
    candidates = [child for child in get_all_subclasses(cls) if child.platform == platform.system()]
    specific = [child for child in candidates if child.distribution and child.distribution == get_distribution()]
    general = [child for child in candidates if child.distribution is None]
    return (specific or general or [cls])[-1]

"""Base classes for listing installed packages."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from ansible.module_utils.common.process import get_bin_path


class PkgMgr(ABC):
    @abstractmethod
    def is_available(self, handle_exceptions: bool = True) -> bool: ...

    @abstractmethod
    def list_installed(self) -> Iterable[Any]: ...

    @abstractmethod
    def get_package_details(self, package: Any) -> dict[str, Any]: ...

    def get_packages(self) -> dict[str, list[dict[str, Any]]]:
        packages: dict[str, list[dict[str, Any]]] = {}
        for details in map(self.get_package_details, self.list_installed()):
            details.setdefault("source", type(self).__name__.lower())
            packages.setdefault(details["name"], []).append(details)
        return packages


class CLIMgr(PkgMgr):
    """A package manager that is the program named by `CLI`."""

    CLI = ""
    _cli: str | None = None

    def is_available(self, handle_exceptions: bool = True) -> bool:
        try:
            self._cli = get_bin_path(self.CLI)
        except ValueError:
            if not handle_exceptions:
                raise
            return False
        return True

"""Persistent connections to network devices. drover has none: these exist so that plugins can be imported."""

from __future__ import annotations

from typing import Any


class ConnectionError(Exception):
    def __init__(self, message: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(message)
        vars(self).update(kwargs)


class Connection:
    def __init__(self, socket_path: str | None) -> None:
        raise ConnectionError("drover does not support persistent connections, such as network_cli and httpapi")

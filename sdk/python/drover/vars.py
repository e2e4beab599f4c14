"""The variables of the host and task that a lookup or a controller half is called for."""

from typing import Any

from drover_wit.imports import vars as _vars

from drover import _cbor, _host


def get(name: str, default: Any = None) -> Any:
    """Templates that one variable. If that fails, the value is or holds a `Marker`."""
    value = _vars.get(_host.text(name))
    return default if value is None else _cbor.decode(value)


def names() -> list[str]:
    """Those that are granted."""
    return _vars.names()

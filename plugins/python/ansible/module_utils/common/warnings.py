"""Warnings and deprecations for the running module's result."""

from __future__ import annotations

from typing import Any

from ansible.module_utils import _invocation
from ansible.module_utils._plain import describe

# `help_text` and `obj` only add to how ansible-core displays a notice. A registered result has neither.


def warn(warning: str, *, help_text: str | None = None, obj: object = None) -> None:
    if not isinstance(warning, str):
        raise TypeError(f"a warning must be a string, not {type(warning).__name__}")
    if warning not in _invocation.current.warnings:
        _invocation.current.warnings.append(warning)


def error_as_warning(
    msg: str | None, exception: BaseException, *, help_text: str | None = None, obj: object = None
) -> None:
    warn(describe(exception, msg))


def _deprecator(collection_name: str | None) -> dict[str, Any]:
    if collection_name:
        return {"resolved_name": collection_name, "type": None}
    name = _invocation.current.name
    return {"resolved_name": name if name.count(".") >= 2 else f"ansible.legacy.{name}", "type": "module"}


def deprecate(
    msg: str,
    version: str | None = None,
    date: object = None,
    collection_name: str | None = None,
    *,
    deprecator: dict[str, Any] | None = None,
    help_text: str | None = None,
    obj: object = None,
) -> None:
    if not isinstance(msg, str):
        raise TypeError(f"a deprecation must be a string, not {type(msg).__name__}")
    deprecator = deprecator or _deprecator(collection_name)
    collection = ".".join(deprecator["resolved_name"].split(".")[:2])
    deadline = {key: str(value) for key, value in (("version", version), ("date", date)) if value is not None}
    notice = {"msg": msg, "collection_name": collection, **deadline, "deprecator": deprecator}
    if notice not in _invocation.current.deprecations:
        _invocation.current.deprecations.append(notice)


def get_warning_messages() -> tuple[str, ...]:
    return tuple(_invocation.current.warnings)


def get_deprecation_messages() -> tuple[dict[str, Any], ...]:
    return tuple(_invocation.current.deprecations)

"""The parts of ansible-core's data tagging that need no tags on values."""

from __future__ import annotations

from typing import Any

_NATIVE_TYPES = (bool, int, float, str, bytes, list, tuple, set, dict)


def native_type_name(value: object, /) -> str:
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__.partition(".")[0] in ("ansible", "drover_ansible"):
        kind = next((native for native in _NATIVE_TYPES if issubclass(kind, native)), kind)
    return kind.__name__


def deprecator_from_collection_name(collection_name: str | None) -> dict[str, Any] | None:
    return {"resolved_name": collection_name, "type": None} if collection_name else None

"""Conversions between text and bytes."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ansible.module_utils._plain import json_default

_FORGIVING = (None, "surrogate_then_replace")
_SURROGATE_HANDLERS = (*_FORGIVING, "surrogate_or_replace", "surrogate_or_strict")


def _handler(errors: str | None) -> str:
    return "surrogateescape" if errors is None or errors in _SURROGATE_HANDLERS else errors


def _describe(obj: object, nonstring: str, function: str) -> str:
    if nonstring == "simplerepr":
        return str(obj)
    if nonstring == "empty":
        return ""
    if nonstring == "strict":
        raise TypeError("obj must be a string type")
    raise TypeError(f"Invalid value {nonstring} for {function}'s nonstring parameter")


def to_bytes(obj: Any, encoding: str = "utf-8", errors: str | None = None, nonstring: str = "simplerepr") -> Any:
    """Return `obj` as bytes. With `nonstring="passthru"`, what is not a string comes back as it is."""
    if isinstance(obj, bytes):
        return obj
    if not isinstance(obj, str):
        if nonstring == "passthru":
            return obj
        obj = _describe(obj, nonstring, "to_bytes")
    try:
        return obj.encode(encoding, _handler(errors))
    except UnicodeEncodeError:
        if errors not in _FORGIVING:
            raise
    return obj.encode("utf-8", "surrogateescape").decode("utf-8", "replace").encode(encoding, "replace")


def to_text(obj: Any, encoding: str = "utf-8", errors: str | None = None, nonstring: str = "simplerepr") -> Any:
    """Return `obj` as text. With `nonstring="passthru"`, what is not a string comes back as it is."""
    if isinstance(obj, bytes):
        return obj.decode(encoding, _handler(errors))
    if isinstance(obj, str) or nonstring == "passthru":
        return obj
    return _describe(obj, nonstring, "to_text")


to_native = to_text


def jsonify(data: Any, **kwargs: Any) -> str:
    return json.dumps(container_to_text(data), **{"default": json_default, **kwargs})


def _convert_strings(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, (str, bytes)):
        return convert(value)
    if isinstance(value, dict):
        return dict(_convert_strings(pair, convert) for pair in value.items())
    if isinstance(value, (list, tuple)):
        items = [_convert_strings(item, convert) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value


def container_to_bytes(d: Any, encoding: str = "utf-8", errors: str = "surrogate_or_strict") -> Any:
    return _convert_strings(d, lambda text: to_bytes(text, encoding, errors))


def container_to_text(d: Any, encoding: str = "utf-8", errors: str = "surrogate_or_strict") -> Any:
    return _convert_strings(d, lambda data: to_text(data, encoding, errors))

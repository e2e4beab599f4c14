"""Fallbacks for options, and the removal of `no_log` values from data."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

from ansible.module_utils._arguments.conversions import DEFAULT_TYPE_VALIDATORS
from ansible.module_utils._masking import mask, strings_in
from ansible.module_utils.common.collections import is_sequence
from ansible.module_utils.common.text.converters import to_text
from ansible.module_utils.errors import AnsibleFallbackNotFound

__all__ = ["DEFAULT_TYPE_VALIDATORS", "env_fallback", "remove_values", "sanitize_keys", "set_fallbacks"]

_WITHHELD = "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"


def env_fallback(*args: str, **kwargs: Any) -> str:
    for name in args:
        if (value := os.environ.get(name)) is not None:
            return value
    raise AnsibleFallbackNotFound


def set_fallbacks(argument_spec: Mapping[str, Any], parameters: dict[str, Any]) -> set[str]:
    """Fill in absent parameters from their fallbacks, and return the secrets among the new values."""
    secrets: set[str] = set()
    for name, option in argument_spec.items():
        strategy, *extras = option.get("fallback") or (None,)
        if strategy is None or name in parameters:
            continue
        positional = next((extra for extra in extras if not isinstance(extra, dict)), ())
        named = next((extra for extra in extras if isinstance(extra, dict)), {})
        with suppress(AnsibleFallbackNotFound):
            parameters[name] = strategy(*positional, **named)
            if option.get("no_log"):
                secrets.update(strings_in(parameters[name]))
    return secrets


def _censor(value: Any, secrets: set[str]) -> Any:
    if isinstance(value, (str, bytes)):
        text = to_text(value)
        return _WITHHELD if text in secrets else mask(text, secrets, "********")
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return _WITHHELD if any(secret in str(value) for secret in secrets) else value
    return value


def _rebuild(value: Any, key: Callable[[Any], Any], leaf: Callable[[Any], Any]) -> Any:
    if isinstance(value, Mapping):
        return {key(name): _rebuild(item, key, leaf) for name, item in value.items()}
    if isinstance(value, Set):
        return {leaf(item) for item in value}
    if is_sequence(value):
        return [_rebuild(item, key, leaf) for item in value]
    return leaf(value)


def remove_values(value: Any, no_log_strings: Iterable[str]) -> Any:
    secrets = set(strings_in(no_log_strings))
    return _rebuild(value, key=lambda name: name, leaf=lambda item: _censor(item, secrets))


def sanitize_keys(obj: Any, no_log_strings: Iterable[str], ignore_keys: Collection[str] = frozenset()) -> Any:
    secrets = set(strings_in(no_log_strings))

    def key(name: Any) -> Any:
        return name if name in ignore_keys or str(name).startswith("_ansible") else _censor(name, secrets)

    return _rebuild(obj, key, leaf=lambda item: item)

"""Marking values as secret while a plugin runs."""

from __future__ import annotations

from collections.abc import Iterable

from ansible.module_utils import _invocation
from ansible.module_utils._masking import PLACEHOLDER, mask


def register_secret(value: str, /) -> str:
    if value.strip():
        _invocation.current.add_secret(value)
    return value


def register_secrets(values: Iterable[str], /) -> None:
    for value in values:
        register_secret(value)


def mask_secrets(value: str, /, *, mask_placeholder: str = PLACEHOLDER) -> str:
    return mask(value, _invocation.current.secrets, mask_placeholder)

"""Ansible's spellings of true and false."""

from __future__ import annotations

from ansible.module_utils.common.text.converters import to_text

BOOLEANS_TRUE: frozenset[object] = frozenset({"y", "yes", "on", "1", "true", "t", 1})
BOOLEANS_FALSE: frozenset[object] = frozenset({"n", "no", "off", "0", "false", "f", 0})
BOOLEANS = BOOLEANS_TRUE | BOOLEANS_FALSE


def boolean(value: object, strict: bool = True) -> bool:
    """Return what `value` spells. Anything else is a `TypeError`, or false when not `strict`."""
    spelling = to_text(value).strip().lower() if isinstance(value, (str, bytes)) else value
    if isinstance(spelling, (str, int, float)) and spelling in BOOLEANS:
        return spelling in BOOLEANS_TRUE
    if not strict:
        return False
    valid = ", ".join(sorted(map(repr, BOOLEANS)))
    raise TypeError(f"The value {to_text(value)!r} is not a valid boolean. Valid booleans include: {valid}")

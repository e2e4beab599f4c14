"""How errors, and values that JSON lacks, are written in a result."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence, Set
from typing import Any


def json_default(value: object) -> Any:
    """The `default` hook for `json.dumps`."""
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (Sequence, Set)):
        return list(value)
    raise TypeError(f"Object of type {type(value).__name__!r} is not JSON serializable")


def describe(error: BaseException | None, message: str | None = None) -> str:
    """Join `message`, the message of `error` and those of its causes into one line, as Ansible shows a failure."""
    text = (message or "").strip()
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        seen.append(error)
        part = str(error).strip()
        if not text.endswith(part):
            text = f"{text.rstrip('. ')}: {part}" if text else part
        error = error.__cause__
    return text

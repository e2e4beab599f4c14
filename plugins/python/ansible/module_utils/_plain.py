"""How values that JSON lacks are written in a result."""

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

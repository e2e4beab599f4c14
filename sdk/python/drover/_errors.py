"""How a plugin fails, and what the user then reads."""

import traceback
from collections.abc import Mapping
from typing import Any

from drover_wit.imports.types import Failure

_FRAMES_SHOWN = 8


class Error(Exception):
    """Fails the call with a message, and a hint about what the user can do.

    For a module or a controller half, `result` has more keys for the task's result, such as `rc`.
    """

    def __init__(self, message: str, *, hint: str | None = None, result: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = str(message)
        self.hint = None if hint is None else str(hint)
        self.result = dict(result or {})


def printable(text: str) -> str:
    """The contract's text can't hold a lone surrogate."""
    return text.encode(errors="backslashreplace").decode()


def to_failure(error: BaseException) -> Failure:
    if isinstance(error, Error):
        return Failure(printable(error.message), printable(error.hint) if error.hint else None)
    if isinstance(error, OSError) and error.strerror and error.filename:
        names = " -> ".join(repr(name) for name in (error.filename, error.filename2) if name)
        return Failure(printable(f"{error.strerror}: {names}"), None)
    return Failure(printable(describe(error)), None)


def describe(error: BaseException) -> str:
    """Says what went wrong and where, the innermost place first and without the SDK's own."""
    places = [
        f"  at {_short_path(frame.f_code.co_filename)}:{line} in {frame.f_code.co_qualname}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__package__") != __package__
    ]
    summary = "".join(traceback.format_exception_only(error)).rstrip()
    return "\n".join([summary, *places[::-1][:_FRAMES_SHOWN]])


def _short_path(path: str) -> str:
    """A build mounts each folder of Python's path under a name that means nothing to the author."""
    return path.split("/", 2)[-1] if path.startswith("/") else path

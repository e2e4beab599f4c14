"""The task's target, for a module's controller half."""

import os
from collections.abc import Buffer, Mapping
from typing import Any

from drover_wit.imports import target as _target

from drover import _cbor, _host


def run_module(
    name: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    attachments: Mapping[str, Buffer | os.PathLike[str]] | None = None,
    last: bool = False,
) -> dict[str, Any]:
    """Runs the target half of a module in the task's modes, and returns its result, failed or not.

    An attachment is bytes, or the `pathlib.Path` of a file on the controller, which is streamed.
    `last` promises no further use of the target, as the contract's `finish-with` does.
    """
    sent = [_target.Attachment(_host.text(key), _content(value)) for key, value in (attachments or {}).items()]
    run = _target.finish_with if last else _target.run_module
    result = _host.call(name, run, _host.text(name), _cbor.encode(dict(arguments or {})), sent)
    return dict(_cbor.decode(result))


def receive(source: _host.Path, destination: _host.Path) -> None:
    """Streams a file from the target to a path on the controller, which it replaces atomically."""
    _host.call_on(source, _target.receive, _host.path(destination))


def is_local() -> bool:
    """Whether the connection is `local`, so that modules run on the controller itself."""
    return _target.is_local()


def reconnect() -> None:
    """Closes the connection. The next call opens a new one."""
    _target.reconnect()


def _content(value: Buffer | os.PathLike[str]) -> _target.Content:
    if isinstance(value, os.PathLike):
        return _target.Content_File(_host.path(value))
    if isinstance(value, Buffer):
        return _target.Content_Bytes(bytes(value))
    raise TypeError(f"an attachment is bytes or a pathlib.Path, not {type(value).__name__}")

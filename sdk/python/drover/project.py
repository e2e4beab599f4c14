"""The playbook's files, templates and inventory, for lookups and controller halves."""

import errno
from collections.abc import Mapping
from typing import Any, Literal

from componentize_py_types import Err as _Err
from drover_wit.imports import project as _project

from drover import _cbor, _host

_NEWLINES = {"\n": _project.Newline.LF, "\r": _project.Newline.CR, "\r\n": _project.Newline.CRLF}


def base_directory() -> str:
    """The folder of the task's playbook, even in a role."""
    return _project.base_directory()


def task_action() -> str | None:
    """The task's action as it is written, or None outside a task."""
    return _project.task_action()


def find_file(folder: str, name: _host.Path) -> str:
    """Looks in the task's roles, beside its file and beside the playbook, each time first under `folder`.

    The `FileNotFoundError` lists every path that was tried.
    """
    try:
        return _project.find_file(_host.text(folder), _host.path(name))
    except _Err as error:
        reason = f"No such file or directory (tried {', '.join(error.value)})"
    raise FileNotFoundError(errno.ENOENT, reason, _host.path(name))


def read_file(path: _host.Path) -> bytes:
    """The contents of one of the project's files."""
    return _host.call_on(path, _project.read_file)


def render_file(
    path: _host.Path,
    *,
    variables: Mapping[str, Any] | None = None,
    trim_blocks: bool = True,
    lstrip_blocks: bool = False,
    newline: Literal["\n", "\r", "\r\n"] = "\n",
    block_delimiters: tuple[str, str] | None = None,
    variable_delimiters: tuple[str, str] | None = None,
    comment_delimiters: tuple[str, str] | None = None,
) -> Any:
    """Renders a template with the task's variables, and `variables` over them.

    It returns text, whatever a lone expression gives, or a `Marker` if the template used something undefined.
    """
    if newline not in _NEWLINES:
        raise ValueError(f"{newline!r} is not a line end")
    options = _project.RenderOptions(
        variables=_cbor.encode(dict(variables)) if variables else None,
        trim_blocks=bool(trim_blocks),
        lstrip_blocks=bool(lstrip_blocks),
        newline=_NEWLINES[newline],
        block=_delimiters(block_delimiters),
        variable=_delimiters(variable_delimiters),
        comment=_delimiters(comment_delimiters),
    )
    return _cbor.decode(_host.call_on(path, _project.render_file, options))


def match_hosts(pattern: str) -> list[str]:
    """The names of the inventory's hosts that match. It needs the variable `groups`."""
    return _host.call(pattern, _project.match_hosts, _host.text(pattern))


def setting(name: str) -> Any:
    """A setting's `value` and `origin`, or `None` if there is no such setting. It needs `ini` for that name."""
    return _cbor.decode(_host.call(name, _project.setting, _host.text(name)))


def _delimiters(pair: tuple[str, str] | None) -> _project.Delimiters | None:
    return None if pair is None else _project.Delimiters(*map(_host.text, pair))

"""For an interpreter: a package that runs plugins which are kept as source text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from drover_wit.imports import log as _log
from drover_wit.imports import source as _source

from drover import _errors, _host, _interpreter, _registry


@dataclass(frozen=True, kw_only=True, slots=True)
class Origin:
    name: str
    """The plugin's own file, among `names()`."""
    path: str
    """Where that is on the controller."""


def interpreter[Find: Callable[[str, str], Callable[..., Any]]](find: Find) -> Find:
    """`find(decorator, name)` gives the code for each call. The SDK then leaves imports and `os` alone."""
    _registry.Kind.fallback = staticmethod(find)
    _interpreter.leave_alone()
    return find


def entry() -> Origin | None:
    found = _source.entry()
    return None if found is None else _host.adopt(Origin, found)


def names() -> list[str]:
    return _source.names()


def read(name: str) -> bytes | None:
    return _source.read(_host.text(name))


def announce(message: str) -> None:
    """Shows a line at any verbosity."""
    _log.announce(_errors.printable(message))


def hide(secret: str) -> bool:
    """Has a module's secret masked in all output. False means that it won't be."""
    return _log.hide(_errors.printable(secret))

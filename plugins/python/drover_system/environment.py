"""`os.environ`. Each variable needs a grant, so none is read until the plugin asks for it."""

import os
from collections.abc import Iterator, Mapping, MutableMapping

from drover_wit.imports import env

from drover_system import state
from drover_system.errors import from_host, to_host

listed: set[str] = set()
"""The names that the plugin has gone through."""


class Environment(MutableMapping[str, str]):
    def __init__(self, changes: Mapping[str, str | None]) -> None:
        self.changes = dict(changes)

    def __contains__(self, name: object) -> bool:
        if not isinstance(name, str):
            raise TypeError(f"str expected, not {type(name).__name__}")
        if name in self.changes:
            return self.changes[name] is not None
        return state.is_running and env.is_set(to_host(name))

    def __getitem__(self, name: str) -> str:
        if name not in self:
            raise KeyError(name)
        return (self.changes[name] if name in self.changes else from_host(env.get(to_host(name)) or "")) or ""

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not isinstance(value, str):
            raise TypeError(f"str expected, not {type(value if isinstance(name, str) else name).__name__}")
        self.changes[name] = value

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self.changes[name] = None

    def __iter__(self) -> Iterator[str]:
        granted = [from_host(name) for name, _ in env.all()] if state.is_running else []
        listed.update(granted)
        return (name for name in dict.fromkeys([*granted, *self.changes]) if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __or__(self, other: Mapping[str, str]) -> "Environment":
        return Environment({**self.changes, **other})

    def __repr__(self) -> str:
        return f"environ({dict(self)!r})"

    def copy(self) -> "Environment":
        return Environment(self.changes)


environ = Environment({})


def install() -> None:
    vars(os).update(environ=environ, putenv=environ.__setitem__, unsetenv=lambda name: environ.pop(name, None))
    vars(os).update(supports_bytes_environ=False)
    for name in ("environb", "getenvb"):
        delattr(os, name)
        os.__all__.remove(name)


def proxies() -> dict[str, str]:
    """As urllib's own, which would read every variable to find these."""
    names = {scheme: f"{scheme}_proxy" for scheme in ("http", "https", "ftp", "all", "no")}
    found = {scheme: environ.get(name if name in environ else name.upper()) for scheme, name in names.items()}
    return {scheme: address for scheme, address in found.items() if address}

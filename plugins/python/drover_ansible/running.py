"""Which kind of plugin is being called. The same `ansible` names reach different parts of the host in each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

import drover
from ansible.errors import AnsibleError

type Kind = Literal["filter", "test", "lookup", "action", "callback"]


@dataclass(frozen=True)
class Plugin:
    kind: Kind | None = None
    flags: dict[str, Any] = field(default_factory=dict)
    """What the call itself tells of the command line, under the names of `CLIARGS`."""
    configured: dict[str, Any] = field(default_factory=dict)
    """The options and settings that the environment or `ansible.cfg` gave."""

    @property
    def has_project(self) -> bool:
        return self.kind in ("lookup", "action")


_current = Plugin()


def current() -> Plugin:
    return _current


@contextmanager
def calling(plugin: Plugin) -> Iterator[None]:
    """Turns Ansible's errors into the SDK's."""
    global _current
    outer, _current = _current, plugin
    try:
        yield
    except AnsibleError as error:
        raise drover.Error(error.message, hint=getattr(error, "_help_text", None)) from error
    finally:
        _current = outer


def unsupported(what: str) -> drover.Error:
    """Not an `AnsibleError`, which plugins catch to mean that something is absent or invalid."""
    return drover.Error(f"drover doesn't support {what}")


class Partial:
    """An object of Ansible's, of which drover knows only some attributes."""

    _withheld: frozenset[str] = frozenset()
    """Those for which `getattr` with a default would give a wrong answer."""

    def __getattr__(self, name: str) -> Any:
        error = unsupported(f"`{type(self).__name__}.{name}` in a Python plugin")
        raise error if name in self._withheld else AttributeError(error.message)

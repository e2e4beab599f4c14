"""A task's variables, each fetched when it is first read, since each needs a grant."""

from collections.abc import Iterator, Mapping, MutableMapping
from copy import deepcopy
from typing import Any, Self

import drover

_ABSENT = object()


class HostVariables(Mapping[str, Any]):
    """`hostvars`."""

    def __init__(self, hosts: Mapping[str, Any]) -> None:
        self.hosts = hosts

    def __getitem__(self, host: str) -> Any:
        return self.hosts[host]

    def __iter__(self) -> Iterator[str]:
        return iter(self.hosts)

    def __len__(self) -> int:
        return len(self.hosts)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def raw_get(self, host: str) -> Any:
        """The values are templated all the same, and templating them again changes nothing."""
        return self.hosts[host]


class Variables(MutableMapping[str, Any]):
    def __init__(self) -> None:
        self._assigned: dict[str, Any] = {}
        self._fetched: dict[str, Any] = {}
        self.removed: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        if name in self._assigned:
            return self._assigned[name]
        if name in self.removed or not isinstance(name, str):
            raise KeyError(name)
        if name not in self._fetched:
            value = drover.vars.get(name, _ABSENT)
            if value is _ABSENT:
                raise KeyError(name)
            self._fetched[name] = HostVariables(value) if name == "hostvars" else value
        return self._fetched[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._assigned[name] = value
        self.removed.discard(name)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._assigned.pop(name, None)
        self._fetched.pop(name, None)
        self.removed.add(name)

    def __iter__(self) -> Iterator[str]:
        # Only the granted ones are listed, so anything less than all of them must be a denial.
        drover.vars.get("*")
        names = dict.fromkeys([*drover.vars.names(), *self._assigned])
        return (name for name in names if name not in self.removed)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        # Plugins write `variables or {}`, and to count them needs a grant of all.
        return True

    def __or__(self, other: Mapping[str, Any]) -> Self:
        merged = self.copy()
        merged.update(other)
        return merged

    def __ior__(self, other: Mapping[str, Any]) -> Self:
        self.update(other)
        return self

    def copy(self) -> Self:
        twin = type(self)()
        twin._assigned, twin._fetched, twin.removed = dict(self._assigned), dict(self._fetched), set(self.removed)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = self.copy()
        twin._assigned, twin._fetched = _duplicate(self._assigned), _duplicate(self._fetched)
        return twin

    def known(self) -> dict[str, Any]:
        """Those that may differ from the engine's: a list or a mapping that was read may have been changed since."""
        mutable = {name: value for name, value in self._fetched.items() if type(value) in (list, dict)}
        return mutable | self._assigned


def _duplicate(value: Any) -> Any:
    """`deepcopy`, but for markers, which refuse it."""
    if type(value) is dict:
        return {key: _duplicate(item) for key, item in value.items()}
    if type(value) is list:
        return [_duplicate(item) for item in value]
    return value if isinstance(value, drover.Marker) else deepcopy(value)

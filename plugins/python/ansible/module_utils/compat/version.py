"""The version classes that left the standard library along with distutils."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import Any


def _comparison(relation: Callable[[Any, Any], Any]) -> Callable[[Version, object], Any]:
    def compare(self: Version, other: object) -> Any:
        order = self._cmp(other)
        return order if order is NotImplemented else relation(order, 0)

    return compare


class Version:
    """A subclass defines `parse` and `_cmp`."""

    def __init__(self, vstring: str | None = None) -> None:
        if vstring:
            self.parse(vstring)

    def parse(self, vstring: str) -> None:
        raise NotImplementedError

    def _cmp(self, other: object) -> Any:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__} ('{self!s}')"

    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)


def _order(left: Any, right: Any) -> int:
    if left == right:
        return 0
    return -1 if left < right else 1


class StrictVersion(Version):
    """Two or three numbers, and perhaps a pre-release such as `b1`."""

    version_re = re.compile(r"^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$", re.ASCII)

    def parse(self, vstring: str) -> None:
        parts = self.version_re.match(vstring)
        if not parts:
            raise ValueError(f"invalid version number '{vstring}'")
        self.version = (int(parts[1]), int(parts[2]), int(parts[3] or 0))
        self.prerelease = (parts[4], int(parts[5])) if parts[4] else None

    def __str__(self) -> str:
        numbers = self.version if self.version[2] else self.version[:2]
        return ".".join(map(str, numbers)) + "".join(map(str, self.prerelease or ()))

    def _rank(self) -> tuple[object, ...]:
        return self.version, self.prerelease is None, self.prerelease

    def _cmp(self, other: object) -> Any:
        other = StrictVersion(other) if isinstance(other, str) else other
        return _order(self._rank(), other._rank()) if isinstance(other, StrictVersion) else NotImplemented


class LooseVersion(Version):
    """Any run of numbers and words. Ordering a number against a word is a `TypeError`."""

    component_re = re.compile(r"(\d+|[a-z]+|\.)")

    def parse(self, vstring: str) -> None:
        self.vstring = vstring
        parts = [part for part in self.component_re.split(vstring) if part not in ("", ".")]
        self.version = [int(part) if part.isdecimal() else part for part in parts]

    def __str__(self) -> str:
        return self.vstring

    def _cmp(self, other: object) -> Any:
        other = LooseVersion(other) if isinstance(other, str) else other
        return _order(self.version, other.version) if isinstance(other, LooseVersion) else NotImplemented

"""Values that stand in for one that isn't there."""

import enum
from typing import Any, Final, NoReturn, final


class Omit(enum.Enum):
    OMIT = enum.auto()


OMIT: Final = Omit.OMIT
"""Ansible's `omit`. Compare with `is`."""


@final
class Marker:
    """Stands for something undefined, or for a template that failed.

    It can be stored, returned, and found with `isinstance(value, Marker)`. Any other use ends the call, with the
    marker as its result.
    """

    __slots__ = ("is_undefined", "reason")

    def __init__(self, reason: str, *, is_undefined: bool = True) -> None:
        self.reason = reason
        self.is_undefined = is_undefined

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        # `isinstance(marker, str)` asks for this, and neither answer would be true.
        raise MarkerUsed(self)


class MarkerUsed(BaseException):
    """Not an `Exception`, so that a plugin's fallback doesn't turn it into a wrong result."""

    def __init__(self, marker: Marker) -> None:
        super().__init__(marker.reason)
        self.marker = marker


def _use(marker: Marker, *_arguments: object, **_keywords: object) -> NoReturn:
    raise MarkerUsed(marker)


_OPERATORS = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor"
_PROTOCOLS = """
    getattr call repr str format bytes fspath buffer bool int float index hash eq ne lt le gt ge
    len iter reversed contains getitem setitem delitem neg pos abs invert round trunc floor ceil
"""

for _name in _PROTOCOLS.split():
    setattr(Marker, f"__{_name}__", _use)
for _name in _OPERATORS.split():
    setattr(Marker, f"__{_name}__", _use)
    setattr(Marker, f"__r{_name}__", _use)

"""Values on their way to and from the host, as wit/types.wit describes them."""

import os
import struct
from collections.abc import Iterator, Mapping, MappingView, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from drover_wit.imports import mappings

from drover._errors import Error
from drover._markers import OMIT, Marker

_UNSIGNED, _NEGATIVE, _BYTES, _TEXT, _ARRAY, _MAP, _TAG, _SIMPLE = range(8)
_DATE_TIME, _BIG_UNSIGNED, _BIG_NEGATIVE, _DATE = 0, 2, 3, 1004
_UNDEFINED, _FAILED, _OMIT, _LAZY = range(41001, 41005)
_FALSE, _TRUE, _NULL, _DOUBLE, _BREAK = 0xF4, 0xF5, 0xF6, 0xFB, 0xFF
_CONSTANTS = {_FALSE: False, _TRUE: True, _NULL: None}
_FLOATS = {0xF9: ">e", 0xFA: ">f", _DOUBLE: ">d"}
_INDEFINITE = 31
_MAX_DEPTH = 200


@dataclass
class Scope:
    """What belongs to one call."""

    markers: list[Marker] = field(default_factory=list)


_scope = Scope()


def new_scope() -> Scope:
    global _scope
    _scope = Scope()
    return _scope


class LazyMapping(Mapping[Any, Any]):
    """A mapping that the host works out one entry at a time, such as `hostvars`."""

    def __init__(self, handle: int, type_name: str) -> None:
        self._handle = handle
        self._type_name = type_name
        self._scope = _scope

    def _live_handle(self) -> int:
        # In a later call, the same number may stand for another mapping.
        if self._scope is not _scope:
            raise Error("a lazy mapping was kept from an earlier call", hint="keep a copy of the entries instead")
        return self._handle

    def _keys(self) -> list[Any]:
        return list(decode(mappings.keys(self._live_handle())))

    def __getitem__(self, key: Any) -> Any:
        hash(key)  # Refuses a list or a marker, as a dict does.
        entry = mappings.get(self._live_handle(), encode(key))
        if entry is None:
            raise KeyError(key)
        return decode(entry)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    def __repr__(self) -> str:
        return repr(dict(self))


def decode(data: bytes) -> Any:
    return _Reader(data).item()


def encode(value: object) -> bytes:
    writer = _Writer()
    writer.item(value, 0)
    return bytes(writer.data)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.position = 0

    def take(self, count: int) -> bytes:
        self.position += count
        return self.data[self.position - count : self.position]

    def item(self) -> Any:
        first = self.data[self.position]
        self.position += 1
        major, number = first >> 5, first & 31
        if major == _SIMPLE:
            return _CONSTANTS[first] if first in _CONSTANTS else struct.unpack(_FLOATS[first], self.wide(number))[0]
        if number == _INDEFINITE:
            return _collection(major, self.items_until_break())
        if number >= 24:
            number = int.from_bytes(self.wide(number))
        if major == _TEXT:
            return self.take(number).decode()
        if major == _UNSIGNED:
            return number
        if major == _NEGATIVE:
            return ~number
        if major == _BYTES:
            return self.take(number)
        if major == _TAG:
            return _untag(number, self.item())
        return _collection(major, [self.item() for _ in range(number * 2 if major == _MAP else number)])

    def wide(self, width_code: int) -> bytes:
        return self.take(1 << (width_code - 24))

    def items_until_break(self) -> list[Any]:
        items = []
        while self.data[self.position] != _BREAK:
            items.append(self.item())
        self.position += 1
        return items


def _collection(major: int, items: list[Any]) -> list[Any] | dict[Any, Any]:
    if major == _ARRAY:
        return items
    entries = dict(zip(items[::2], items[1::2], strict=True))
    if len(entries) * 2 != len(items):
        raise Error("a mapping has keys that Python can't tell apart, such as 1 and true")
    return entries


def _untag(tag: int, content: Any) -> Any:
    if tag == _DATE_TIME:
        return datetime.fromisoformat(content)
    if tag == _DATE:
        return date.fromisoformat(content)
    if tag == _BIG_UNSIGNED:
        return int.from_bytes(content)
    if tag == _BIG_NEGATIVE:
        return ~int.from_bytes(content)
    if tag == _OMIT:
        return OMIT
    if tag == _LAZY:
        return LazyMapping(*content)
    if tag in (_UNDEFINED, _FAILED):
        _scope.markers.append(Marker(content, is_undefined=tag == _UNDEFINED))
        return _scope.markers[-1]
    raise Error(f"drover sent a value with the unknown tag {tag}")


class _Writer:
    def __init__(self) -> None:
        self.data = bytearray()

    def head(self, major: int, number: int) -> None:
        if number < 24:
            self.data.append(major << 5 | number)
            return
        power = ((number.bit_length() - 1) // 8).bit_length()
        self.data.append(major << 5 | 24 + power)
        self.data += number.to_bytes(1 << power)

    def string(self, major: int, content: bytes) -> None:
        self.head(major, len(content))
        self.data += content

    def tagged(self, tag: int, content: object) -> None:
        self.head(_TAG, tag)
        self.item(content, 0)

    def item(self, value: object, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise Error(f"a value holds itself, or nests deeper than {_MAX_DEPTH} levels")
        if isinstance(value, Marker):
            self.tagged(_UNDEFINED if value.is_undefined else _FAILED, value.reason)
        elif self.scalar(value):
            pass
        elif value is OMIT:
            self.tagged(_OMIT, None)
        elif type(value) is LazyMapping:
            self.tagged(_LAZY, [value._live_handle(), value._type_name])
        elif isinstance(value, Mapping):
            self.mapping(value, depth)
        elif isinstance(value, (Sequence, Iterator, MappingView)):
            items = list(value)  # type: ignore[arg-type]  # Every view can be iterated.
            self.head(_ARRAY, len(items))
            for item in items:
                self.item(item, depth + 1)
        else:
            hint = "use None, bool, int, float, str, bytes, date, datetime, list or dict"
            raise Error(f"a value of type {type(value).__name__} can't be passed to drover", hint=hint)

    def mapping(self, value: Mapping[object, object], depth: int) -> None:
        entries = list(value.items())
        self.head(_MAP, len(entries))
        for key, item in entries:
            if not self.scalar(key):
                raise Error(f"a key of type {type(key).__name__} can't be passed to drover")
            self.item(item, depth + 1)

    def scalar(self, value: object) -> bool:
        """Writes the value if it is one."""
        if isinstance(value, str):
            self.string(_TEXT, value.encode())
        elif value is None:
            self.data.append(_NULL)
        elif isinstance(value, bool):
            self.data.append(_TRUE if value else _FALSE)
        elif isinstance(value, int):
            self.integer(int(value))
        elif isinstance(value, float):
            self.data += struct.pack(">Bd", _DOUBLE, value)
        elif isinstance(value, (bytes, bytearray, memoryview)):
            self.string(_BYTES, bytes(value))
        elif isinstance(value, date):
            self.tagged(_DATE_TIME if isinstance(value, datetime) else _DATE, value.isoformat())
        elif isinstance(value, os.PathLike):
            self.scalar(os.fspath(value))
        else:
            return False
        return True

    def integer(self, value: int) -> None:
        major, tag, magnitude = (_NEGATIVE, _BIG_NEGATIVE, ~value) if value < 0 else (_UNSIGNED, _BIG_UNSIGNED, value)
        bits = magnitude.bit_length()
        if bits <= 64:
            self.head(major, magnitude)
        else:
            self.tagged(tag, magnitude.to_bytes((bits + 7) // 8))

"""Values on their way between a plugin and the SDK."""

from collections.abc import Iterator, Mapping, MappingView, Sequence, Set
from datetime import time
from typing import Any

from jinja2 import StrictUndefined, Undefined

from drover import Marker
from drover._cbor import LazyMapping
from drover._markers import MarkerUsed
from drover_ansible.variables import HostVariables

_SCALARS = frozenset({str, int, float, bool, bytes, type(None)})


class Missing(StrictUndefined):
    """A marker as a plugin that accepts them expects it: one of Jinja's undefined values."""

    __slots__ = ("_marker",)

    def __init__(self, marker: Marker) -> None:
        super().__init__(hint=marker.reason, exc=lambda _: MarkerUsed(marker))  # type: ignore[arg-type]
        self._marker = marker


def reveal_marker(value: Any) -> Any:
    return Missing(value) if isinstance(value, Marker) else value


def to_engine(value: Any) -> Any:
    """What the SDK can't encode even then is left for it to refuse."""
    if type(value) in _SCALARS or type(value) in (Marker, LazyMapping):
        return value
    if isinstance(value, Missing):
        return value._marker
    if isinstance(value, Undefined):
        return Marker(value._undefined_message)
    if isinstance(value, HostVariables):
        return value.hosts
    if isinstance(value, (str, bytes, bytearray, memoryview)):
        return value
    if isinstance(value, Mapping):
        return {key: to_engine(item) for key, item in value.items()}
    if isinstance(value, (Sequence, Iterator, MappingView, Set)):
        return [to_engine(item) for item in value]  # type: ignore[union-attr]  # Every view can be iterated.
    return value.isoformat() if isinstance(value, time) else value

"""Tests for kinds of container, and an immutable mapping."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any


class ImmutableDict(Mapping[Any, Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._items = dict(*args, **kwargs)

    def __getitem__(self, key: Any) -> Any:
        return self._items[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return f"ImmutableDict({self._items!r})"

    def union(self, overriding_mapping: Mapping[Any, Any]) -> ImmutableDict:
        return ImmutableDict({**self._items, **overriding_mapping})

    def difference(self, subtractive_iterable: Iterable[Any]) -> ImmutableDict:
        removed = set(subtractive_iterable)
        return ImmutableDict({key: value for key, value in self._items.items() if key not in removed})


def is_string(seq: object) -> bool:
    return isinstance(seq, (str, bytes))


def is_iterable(seq: Any, include_strings: bool = False) -> bool:
    if is_string(seq):
        return include_strings
    try:
        iter(seq)
    except TypeError:
        return False
    return True


def is_sequence(seq: object, include_strings: bool = False) -> bool:
    return include_strings if is_string(seq) else isinstance(seq, Sequence)


def count(seq: Iterable[Any]) -> dict[Any, int]:
    if not is_iterable(seq):
        raise TypeError("Argument provided is not an iterable")
    return dict(Counter(seq))

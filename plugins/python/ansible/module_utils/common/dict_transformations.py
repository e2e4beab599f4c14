"""Merging, comparing and renaming the keys of nested dictionaries."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, MutableMapping
from copy import deepcopy
from typing import Any

_EVERY_CAPITAL = re.compile(r"(?<=.)(?=[A-Z])")
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{3,}s$")


def _rename(value: Any, new_name: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {new_name(key): _rename(item, new_name) for key, item in value.items()}
    if isinstance(value, list):
        return [_rename(item, new_name) for item in value]
    return value


def _camel_to_snake(name: str, reversible: bool = False) -> str:
    if reversible:
        return _EVERY_CAPITAL.sub("_", name).lower()
    return _WORD_START.sub("_", _PLURAL_ACRONYM.sub(lambda acronym: acronym[0].capitalize(), name)).lower()


def _snake_to_camel(snake: str, capitalize_first: bool = False) -> str:
    words = snake.split("_")
    head = "" if capitalize_first else words.pop(0)
    return head + "".join(word.capitalize() or "_" for word in words)


def camel_dict_to_snake_dict(
    camel_dict: dict[str, Any], reversible: bool = False, ignore_list: Collection[str] = ()
) -> dict[str, Any]:
    """The values of the top-level keys in `ignore_list` are left as they are."""

    def snake(name: str) -> str:
        return _camel_to_snake(name, reversible)

    return {snake(key): item if key in ignore_list else _rename(item, snake) for key, item in camel_dict.items()}


def snake_dict_to_camel_dict(snake_dict: Any, capitalize_first: bool = False) -> Any:
    return _rename(snake_dict, lambda name: _snake_to_camel(name, capitalize_first))


def dict_merge(a: Any, b: Any) -> Any:
    if not isinstance(b, dict):
        return b
    merged = deepcopy(a)
    for key, value in b.items():
        merged[key] = dict_merge(merged[key], value) if isinstance(merged.get(key), dict) else deepcopy(value)
    return merged


def recursive_diff(dict1: Any, dict2: Any) -> tuple[dict[Any, Any], dict[Any, Any]] | None:
    """Return what each has that the other lacks, or `None` if they are equal."""
    if not isinstance(dict1, MutableMapping) or not isinstance(dict2, MutableMapping):
        kinds = f"'dict1' {type(dict1)} and 'dict2' {type(dict2)}"
        raise TypeError(f"Unable to diff {kinds}. Both must be a dictionary.")
    left = {key: value for key, value in dict1.items() if key not in dict2}
    right = {key: value for key, value in dict2.items() if key not in dict1}
    for key in dict1:
        if key in dict2 and dict1[key] != dict2[key]:
            pair = dict1[key], dict2[key]
            nested = all(isinstance(side, dict) for side in pair)
            left[key], right[key] = (nested and recursive_diff(*pair)) or pair
    return (left, right) if left or right else None

"""Merging variables."""

import keyword
from collections.abc import Callable, Mapping
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError
from ansible.utils.unsafe_proxy import wrap_var
from drover_ansible.variables import Variables

_LIST_MERGES: dict[str, Callable[[list[Any], list[Any]], list[Any]]] = {
    "replace": lambda old, new: new,
    "keep": lambda old, new: old,
    "append": lambda old, new: old + new,
    "prepend": lambda old, new: new + old,
    "append_rp": lambda old, new: [item for item in old if item not in new] + new,
    "prepend_rp": lambda old, new: new + [item for item in old if item not in new],
}


def merge_hash(x: Mapping[Any, Any], y: Mapping[Any, Any], recursive: bool = True, list_merge: str = "replace") -> Any:
    if list_merge not in _LIST_MERGES:
        raise AnsibleError(
            "merge_hash: 'list_merge' argument can only be equal to "
            "'replace', 'keep', 'append', 'prepend', 'append_rp' or 'prepend_rp'"
        )
    merged = _copy(x, y)
    # In Ansible, lists are not joined when the two mappings are equal.
    if not isinstance(x, Variables) and x == y:
        return merged
    for key, new in y.items():
        old = merged.get(key)
        if recursive and _both(Mapping, old, new):
            new = merge_hash(old, new, recursive, list_merge)
        elif _both(list, old, new):
            new = _LIST_MERGES[list_merge](old, new)
        merged[key] = new
    return merged


def combine_vars(a: Mapping[Any, Any], b: Mapping[Any, Any], merge: bool | None = None) -> Any:
    if merge or (merge is None and constants.DEFAULT_HASH_BEHAVIOUR == "merge"):
        return merge_hash(a, b)
    merged = _copy(a, b)
    merged.update(b)
    return merged


def isidentifier(ident: object) -> bool:
    return isinstance(ident, str) and ident.isascii() and ident.isidentifier() and not keyword.iskeyword(ident)


def transform_to_native_types(value: Any, redact: bool = True) -> Any:
    """A plugin's values are plain already, and secrets are masked on their way out."""
    return wrap_var(value)


def _both(kind: type, *values: object) -> bool:
    """It goes by the type, which a marker doesn't mind."""
    return all(issubclass(type(value), kind) for value in values)


def _copy(first: object, second: object) -> Any:
    if not (isinstance(first, Mapping) and isinstance(second, Mapping)):
        raise AnsibleError(
            "failed to combine variables, expected dicts but got a "
            f"'{type(first).__name__}' and a '{type(second).__name__}'."
        )
    return first.copy() if isinstance(first, Variables) else dict(first)

"""Those of Ansible's filters that other plugins call as functions. Templates use the bundled ones."""

import base64
import functools
import hashlib
import json
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import yaml

from ansible.errors import AnsibleFilterError
from ansible.module_utils.common.text.converters import to_bytes, to_text
from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.parsing.yaml.dumper import AnsibleDumper
from ansible.parsing.yaml.loader import AnsibleLoader
from ansible.utils.vars import merge_hash


def to_bool(value: object) -> bool:
    return value.lower() in ("yes", "on", "true", "1") if isinstance(value, str) else value == 1


def to_json(a: object, **kwargs: Any) -> str:
    return json.dumps(a, cls=kwargs.pop("cls", AnsibleJSONEncoder), **kwargs)


def to_nice_json(a: object, indent: int = 4, sort_keys: bool = True, **kwargs: Any) -> str:
    return to_json(a, indent=indent, sort_keys=sort_keys, **kwargs)


def from_json(a: str, **kwargs: Any) -> Any:
    return json.loads(a, **kwargs)


def to_yaml(a: object, *_args: object, default_flow_style: bool | None = None, **kwargs: Any) -> str:
    return str(yaml.dump(a, Dumper=AnsibleDumper, allow_unicode=True, default_flow_style=default_flow_style, **kwargs))


def to_nice_yaml(a: object, indent: int = 4, *_args: object, default_flow_style: bool = False, **kwargs: Any) -> str:
    return to_yaml(a, indent=indent, default_flow_style=default_flow_style, **kwargs)


def from_yaml(data: object) -> Any:
    return yaml.load(data, AnsibleLoader) if isinstance(data, str) else data


def quote(a: object) -> str:
    return shlex.quote("" if a is None else to_text(a))


def b64encode(string: object, encoding: str = "utf-8", urlsafe: bool = False) -> str:
    encode = base64.urlsafe_b64encode if urlsafe else base64.standard_b64encode
    return encode(to_bytes(string, encoding=encoding, errors="surrogate_or_strict")).decode()


def b64decode(string: object, encoding: str = "utf-8", urlsafe: bool = False) -> str:
    decode = base64.urlsafe_b64decode if urlsafe else base64.standard_b64decode
    return decode(to_bytes(string)).decode(encoding, "surrogateescape")


def get_hash(data: object, hashtype: str = "sha1") -> str:
    try:
        return hashlib.new(hashtype, to_bytes(data, errors="surrogate_or_strict")).hexdigest()
    except ValueError as error:
        raise AnsibleFilterError(error) from error


def ternary(value: object, true_val: Any, false_val: Any, none_val: Any = None) -> Any:
    if value is None and none_val is not None:
        return none_val
    return true_val if value else false_val


def flatten(mylist: Iterable[Any], levels: int | None = None, skip_nulls: bool = True) -> list[Any]:
    items = []
    for item in mylist:
        if isinstance(item, (list, tuple)) and (levels is None or levels > 0):
            items += flatten(item, None if levels is None else levels - 1, skip_nulls)
        elif not (skip_nulls and item in (None, "None", "null")):
            items.append(item)
    return items


def combine(*terms: Any, recursive: bool = False, list_merge: str = "replace", **others: object) -> Any:
    if others:
        raise AnsibleFilterError("'recursive' and 'list_merge' are the only valid keyword arguments")
    # From the right, which matters to the `_rp` merges and to a list that meets something else.
    mappings = flatten(terms, levels=1)[::-1] or [{}]
    return functools.reduce(lambda later, earlier: merge_hash(earlier, later, recursive, list_merge), mappings)


def dict_to_list_of_dict_key_value_elements(mydict: object, key_name: str = "key", value_name: str = "value") -> Any:
    if not isinstance(mydict, Mapping):
        raise AnsibleFilterError(f"dict2items requires a dictionary, got {type(mydict)} instead.")
    return [{key_name: key, value_name: value} for key, value in mydict.items()]


def list_of_dict_key_value_elements_to_dict(mylist: Any, key_name: str = "key", value_name: str = "value") -> Any:
    try:
        return {item[key_name]: item[value_name] for item in mylist}
    except (KeyError, TypeError):
        raise AnsibleFilterError(
            f"items2dict requires a list of dictionaries with '{key_name}' and '{value_name}'"
        ) from None


def _compile(pattern: str, ignorecase: bool, multiline: bool) -> re.Pattern[str]:
    return re.compile(pattern, (re.IGNORECASE if ignorecase else 0) | (re.MULTILINE if multiline else 0))


def regex_replace(
    value: object = "",
    pattern: str = "",
    replacement: str = "",
    ignorecase: bool = False,
    multiline: bool = False,
    count: int = 0,
    mandatory_count: int = 0,
) -> str:
    text, found = _compile(pattern, ignorecase, multiline).subn(replacement, to_text(value), count)
    if mandatory_count and found != mandatory_count:
        raise AnsibleFilterError(
            f"'{pattern}' should match {mandatory_count} times, but matches {count} times in '{value}'"
        )
    return text


def regex_findall(value: object, regex: str, multiline: bool = False, ignorecase: bool = False) -> list[Any]:
    return _compile(regex, ignorecase, multiline).findall(to_text(value))


def regex_search(value: object, regex: str, *args: str, ignorecase: bool = False, multiline: bool = False) -> Any:
    groups = [_group(reference) for reference in args]
    found = _compile(regex, ignorecase, multiline).search(to_text(value))
    if found is None:
        return None
    return [found[group] for group in groups] if groups else found[0]


def _group(reference: str) -> str | int:
    found = re.match(r"\\g<(\S+)>|\\(\d+)", reference)
    if found is None:
        raise AnsibleFilterError("Unknown argument")
    return found[1] or int(found[2])


def regex_escape(string: object, re_type: str = "python") -> str:
    if re_type == "python":
        return re.escape(str(to_text(string)))
    if re_type == "posix_basic":
        return re.sub(r"[][.^$*\\]", r"\\\g<0>", to_text(string))
    raise AnsibleFilterError(f"Invalid regex type ({re_type})")


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        same_name: list[Callable[..., Any]] = [
            *(to_json, to_nice_json, from_json, to_yaml, to_nice_yaml, from_yaml, b64encode, b64decode),
            *(quote, ternary, flatten, combine, regex_replace, regex_findall, regex_search, regex_escape),
        ]
        return {function.__name__: function for function in same_name} | {
            "bool": to_bool,
            "hash": get_hash,
            "dict2items": dict_to_list_of_dict_key_value_elements,
            "items2dict": list_of_dict_key_value_elements_to_dict,
        }

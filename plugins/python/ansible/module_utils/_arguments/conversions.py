"""One function for each `type` of option. Each converts a value or raises `TypeError`."""

from __future__ import annotations

import ast
import decimal
import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ansible.module_utils.common.text.converters import jsonify, to_text
from ansible.module_utils.common.text.formatters import human_to_bytes
from ansible.module_utils.parsing.convert_bool import boolean


def _mismatch(value: object, wanted: str) -> TypeError:
    return TypeError(f"{type(value)} cannot be converted to {wanted}")


def check_type_str(value: object, allow_conversion: bool = True, param: str | None = None, prefix: str = "") -> str:
    if isinstance(value, str):
        return value
    if not allow_conversion:
        raise TypeError(f"'{value!r}' is not a string and conversion is not allowed")
    return "" if value is None else str(to_text(value))


def check_type_list(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, (str, int, float)):
        return str(value).split(",")
    raise _mismatch(value, "a list")


def _fields(text: str) -> Iterator[str]:
    """Split at the commas and spaces that are neither quoted nor escaped."""
    field, quote = "", ""
    characters = iter(text.strip())
    for character in characters:
        if character == "\\":
            field += next(characters, "")
        elif character == quote:
            quote = ""
        elif not quote and character in "'\"":
            quote = character
        elif not quote and character in ", ":
            yield field
            field = ""
        else:
            field += character
    yield field


def _parse_literal(text: str) -> dict[Any, Any]:
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError):
            parsed = parse(text)
            if isinstance(parsed, dict):
                return parsed
    raise TypeError("unable to evaluate string as dictionary")


def check_type_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    if not isinstance(value, str):
        raise _mismatch(value, "a dict")
    if value.startswith("{"):
        return _parse_literal(value)
    if "=" not in value:
        raise TypeError("dictionary requested, could not parse JSON or key=value")
    pairs = [field.partition("=") for field in _fields(value) if field]
    if not all(sign for _, sign, _ in pairs):
        raise TypeError('unable to evaluate string in the "key=value" format as dictionary')
    return {key: item for key, _, item in pairs}


def check_type_bool(value: object) -> bool:
    if isinstance(value, (str, int, float)):
        return boolean(value)
    raise _mismatch(value, "a bool")


def check_type_int(value: object) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, (str, float, decimal.Decimal)):
        with suppress(ArithmeticError, ValueError):
            number = decimal.Decimal(value)
            if number == int(number):
                return int(number)
    raise TypeError(f'"{value!r}" cannot be converted to an int')


def check_type_float(value: object) -> float:
    if isinstance(value, (str, bytes, int, float)):
        with suppress(ValueError):
            return float(value)
    raise _mismatch(value, "a float")


def check_type_path(value: object) -> str:
    return os.path.expanduser(os.path.expandvars(check_type_str(value)))


def check_type_raw(value: Any) -> Any:
    return value


def check_type_bytes(value: object) -> int:
    with suppress(ValueError):
        return human_to_bytes(value)
    raise _mismatch(value, "a Byte value")


def check_type_bits(value: object) -> int:
    with suppress(ValueError):
        return human_to_bytes(value, isbits=True)
    raise _mismatch(value, "a Bit value")


def check_type_jsonarg(value: object) -> str | bytes:
    if isinstance(value, (str, bytes)):
        return value.strip()
    if isinstance(value, (list, tuple, dict)):
        return jsonify(value)
    raise _mismatch(value, "a json string")


DEFAULT_TYPE_VALIDATORS: dict[str, Callable[[Any], Any]] = {
    "str": check_type_str,
    "list": check_type_list,
    "dict": check_type_dict,
    "bool": check_type_bool,
    "int": check_type_int,
    "float": check_type_float,
    "path": check_type_path,
    "raw": check_type_raw,
    "jsonarg": check_type_jsonarg,
    "json": check_type_jsonarg,
    "bytes": check_type_bytes,
    "bits": check_type_bits,
}

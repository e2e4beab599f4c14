"""Checks of one option's value: its type, the type of its elements, and its choices."""

from __future__ import annotations

from collections.abc import KeysView, Mapping, Sequence
from typing import Any

from ansible.module_utils._arguments.conversions import DEFAULT_TYPE_VALIDATORS
from ansible.module_utils._arguments.rules import located
from ansible.module_utils.common.text.converters import to_text
from ansible.module_utils.errors import ArgumentTypeError, ArgumentValueError, ElementError
from ansible.module_utils.parsing.convert_bool import BOOLEANS_FALSE, BOOLEANS_TRUE

Option = Mapping[str, Any]


def _convert(value: Any, wanted: Any) -> Any:
    converter = wanted if callable(wanted) else DEFAULT_TYPE_VALIDATORS.get(wanted)
    if converter is None:
        raise TypeError("there is no such type")
    return converter(value)


def _unable(wanted: Any, error: Exception) -> str:
    return f"and we were unable to convert to {getattr(wanted, '__name__', wanted)}: {error}"


def _found_in(context: Sequence[str]) -> str:
    return f" found in '{' -> '.join(context)}'" if context else ""


def convert(name: str, value: Any, option: Option, context: Sequence[str]) -> Any:
    if value is None and not option.get("required") and option.get("default") is None:
        return None
    wanted = option.get("type") or "str"
    try:
        converted = _convert(value, wanted)
    except (TypeError, ValueError) as error:
        place = f"{_found_in(context)}." if context else ""
        message = f"argument '{name}' is of type {type(value).__name__}{place} {_unable(wanted, error)}"
        raise ArgumentTypeError(message) from error
    if not option.get("elements"):
        return converted
    if wanted != "list":
        raise ArgumentTypeError(
            f"Invalid type {getattr(wanted, '__name__', wanted)} for option '{converted}'{_found_in(context)}, "
            "elements value check is supported only with 'list' type"
        )
    return [_convert_element(name, element, option["elements"], context) for element in converted]


def _convert_element(name: str, element: Any, wanted: Any, context: Sequence[str]) -> Any:
    try:
        return _convert(element, wanted)
    except (TypeError, ValueError) as error:
        subject = f"Elements value for option '{name}'{_found_in(context)}"
        raise ElementError(f"{subject} is of type {type(element).__name__} {_unable(wanted, error)}") from error


def _listed(values: Any) -> str:
    return ", ".join(map(to_text, values))


def choose(name: str, value: Any, option: Option, context: Sequence[str]) -> Any:
    choices = option.get("choices")
    if choices is None:
        return value
    if isinstance(choices, (str, bytes)) or not isinstance(choices, (Sequence, frozenset, KeysView)):
        message = f"internal error: choices for argument {name} are not iterable: {choices!s}"
        raise ArgumentTypeError(located(message, context))
    choices = list(choices)
    if isinstance(value, list):
        strays = [element for element in value if element not in choices]
        if not strays:
            return value
        message = f"value of {name} must be one or more of: {_listed(choices)}. Got no match for: {_listed(strays)}"
        raise ArgumentValueError(located(message, context))
    if value in choices:
        return value
    if value in ("True", "False"):
        # YAML reads a bare `yes` as a boolean, and the conversion to a string has made that "True".
        spellings = (BOOLEANS_TRUE if value == "True" else BOOLEANS_FALSE).intersection(choices)
        if len(spellings) == 1:
            return next(iter(spellings))
    raise ArgumentValueError(located(f"value of {name} must be one of: {_listed(choices)}, got: {value}", context))

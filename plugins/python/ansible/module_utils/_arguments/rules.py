"""Rules about which options go together. Each raises `TypeError`, or returns an empty list of faults."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Optional

Parameters = Mapping[str, Any]
Groups = Optional[Iterable[Sequence[Any]]]
Context = Optional[Sequence[str]]


def located(message: str, context: Context) -> str:
    return f"{message} found in {' -> '.join(context)}" if context else message


def _names(terms: str | Iterable[str]) -> list[str]:
    return [terms] if isinstance(terms, str) else list(terms)


def count_terms(terms: str | Iterable[str], parameters: Parameters) -> int:
    return len({name for name in _names(terms) if name in parameters})


def check_mutually_exclusive(terms: Groups, parameters: Parameters, options_context: Context = None) -> list[Any]:
    clashes = ["|".join(group) for group in terms or () if count_terms(group, parameters) > 1]
    if clashes:
        raise TypeError(located(f"parameters are mutually exclusive: {', '.join(clashes)}", options_context))
    return []


def check_required_one_of(terms: Groups, parameters: Parameters, options_context: Context = None) -> list[Any]:
    for group in terms or ():
        if not count_terms(group, parameters):
            raise TypeError(located(f"one of the following is required: {', '.join(group)}", options_context))
    return []


def check_required_together(terms: Groups, parameters: Parameters, options_context: Context = None) -> list[Any]:
    for group in terms or ():
        given = [count_terms(name, parameters) for name in group]
        if any(given) and not all(given):
            raise TypeError(located(f"parameters are required together: {', '.join(group)}", options_context))
    return []


def check_required_by(
    requirements: Mapping[str, Any] | None, parameters: Parameters, options_context: Context = None
) -> dict[str, Any]:
    for name, needed in (requirements or {}).items():
        missing = [other for other in _names(needed) if parameters.get(other) is None]
        if missing and parameters.get(name) is not None:
            message = f"missing parameter(s) required by '{name}': {', '.join(missing)}"
            raise TypeError(located(message, options_context))
    return {}


def check_required_arguments(
    argument_spec: Mapping[str, Any] | None, parameters: Parameters, options_context: Context = None
) -> list[Any]:
    required = [name for name, option in (argument_spec or {}).items() if option.get("required")]
    missing = sorted(name for name in required if name not in parameters)
    if missing:
        raise TypeError(located(f"missing required arguments: {', '.join(missing)}", options_context))
    return []


def check_required_if(requirements: Groups, parameters: Parameters, options_context: Context = None) -> list[Any]:
    for name, value, needed, *flags in requirements or ():
        if name not in parameters or parameters[name] != value:
            continue
        one_is_enough = any(flags)
        missing = [other for other in needed if not count_terms(other, parameters)]
        if missing and (not one_is_enough or len(missing) == len(needed)):
            amount = "any" if one_is_enough else "all"
            message = f"{name} is {value} but {amount} of the following are missing: {', '.join(missing)}"
            raise TypeError(located(message, options_context))
    return []


def check_missing_parameters(parameters: Parameters, required_parameters: Iterable[str] | None = None) -> list[Any]:
    missing = [name for name in required_parameters or () if not parameters.get(name)]
    if missing:
        raise TypeError(f"missing required arguments: {', '.join(missing)}")
    return []
